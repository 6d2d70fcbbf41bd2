package io.qpsim.actors.internal.process;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import io.qpsim.actors.internal.memory.Checks;
import io.qpsim.codes.Errno;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.verbs.Command;
import io.qpsim.verbs.VerbsException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Finds a command's file, and refuses one that our libraries could not get into. */
public final class Executable {
    private static final int HEAD = 1 << 16;
    private static final int MOST_INTERPRETERS = 4;
    private static final int ELF_MAGIC = 0x464C457F;
    private static final int X86_64 = 62;
    private static final int PT_INTERP = 3;
    private static final int SET_ID = 06000;

    private Executable() {}

    /** Throws a {@link VerbsException} that says what to do, unless the file can be run. */
    public static Path of(Command command) {
        NativeFiles.require();
        Path directory = command.directory().toAbsolutePath();
        Checks.require(
                Files.isDirectory(directory),
                Errno.ENOENT,
                "the working directory " + command.directory() + " does not exist");
        Path file = find(
                command.words().get(0),
                directory,
                command.variables().getOrDefault("PATH", requireNonNullElse(System.getenv("PATH"), "")));
        check(file, directory, MOST_INTERPRETERS);
        return file;
    }

    private static Path find(String name, Path directory, String path) {
        if (name.contains("/")) {
            return directory.resolve(name);
        }
        return Stream.of(path.split(":", -1))
                .map(folder -> directory.resolve(folder).resolve(name))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst()
                .orElseThrow(() -> new VerbsException(
                        Errno.ENOENT,
                        "there is no program " + Vocabulary.quote(name) + " on PATH; "
                                + (Files.isRegularFile(directory.resolve(name))
                                        ? "write ./" + name + " for the one in the working directory"
                                        : "install it, or give its path")));
    }

    private static void check(Path file, Path directory, int interpretersLeft) {
        Path shown = file.normalize();
        Checks.require(Files.exists(file), Errno.ENOENT, shown + " does not exist; check the path");
        Checks.require(Files.isRegularFile(file), Errno.ENOEXEC, shown + " is not a file");
        Checks.require(Files.isExecutable(file), Errno.ENOEXEC, shown + " is not executable; try chmod +x");
        try (InputStream in = Files.newInputStream(file)) {
            ByteBuffer head = ByteBuffer.wrap(in.readNBytes(HEAD)).order(ByteOrder.LITTLE_ENDIAN);
            Matcher script = Pattern.compile("#![ \t]*([^ \t\n\0]+)").matcher(new String(head.array(), UTF_8));
            if (script.lookingAt() && interpretersLeft > 0) {
                Checks.require(
                        !script.group(1).endsWith("\r"),
                        Errno.ENOEXEC,
                        shown + " has CRLF line ends, which Linux cannot run; save it with LF");
                check(directory.resolve(script.group(1)), directory, interpretersLeft - 1);
                return;
            }
            Checks.require(
                    head.limit() > 64 && head.getInt(0) == ELF_MAGIC,
                    Errno.ENOEXEC,
                    shown + " is neither a program nor a script that starts with #!");
            Checks.require(
                    head.get(4) == 2 && head.getShort(18) == X86_64,
                    Errno.ENOEXEC,
                    shown + " is not a program for x86-64");
            Checks.require(
                    hasLoader(head),
                    Errno.ENOEXEC,
                    shown
                            + " is linked statically, so qpsim cannot take the place of its libraries; link it dynamically");
            Checks.require(
                    ((int) Files.getAttribute(file, "unix:mode") & SET_ID) == 0,
                    Errno.ENOEXEC,
                    shown
                            + " is set-user-ID or set-group-ID, so qpsim cannot take the place of its libraries; run a plain copy");
        } catch (IOException e) {
            throw new VerbsException(Errno.ENOEXEC, shown + " cannot be read: " + e.getMessage());
        }
    }

    private static boolean hasLoader(ByteBuffer elf) {
        long table = elf.getLong(32);
        return IntStream.range(0, Short.toUnsignedInt(elf.getShort(56)))
                .mapToLong(index -> table + (long) index * elf.getShort(54))
                .anyMatch(at -> at >= 0 && at <= elf.limit() - Integer.BYTES && elf.getInt((int) at) == PT_INTERP);
    }
}
