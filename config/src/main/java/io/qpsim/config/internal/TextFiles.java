package io.qpsim.config.internal;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.qpsim.config.SettingException;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.concurrent.ConcurrentMap;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reads a file that a person wrote. */
public final class TextFiles {
    private static final ThreadLocal<Source> SOURCE = ThreadLocal.withInitial(() -> TextFiles::fromDisk);

    /** Where texts come from. A cluster's worker has only those that it was sent. */
    public interface Source {
        String read(Path file, long maxBytes);
    }

    private interface Opener {
        InputStream open() throws IOException;
    }

    private TextFiles() {}

    /** This thread's source, asked once for each file. {@code texts} gets its answers, by absolute path. */
    public static Source keptIn(ConcurrentMap<String, String> texts) {
        Source outer = SOURCE.get();
        return (file, maxBytes) ->
                texts.computeIfAbsent(file.toAbsolutePath().toString(), unused -> outer.read(file, maxBytes));
    }

    /** This thread's source, except that one name stands for the stream. */
    public static Source withStream(Path name, InputStream stream) {
        Source outer = SOURCE.get();
        return (file, maxBytes) ->
                file.equals(name) ? text(file, bytes(file, () -> stream, maxBytes)) : outer.read(file, maxBytes);
    }

    /** This thread's source, except that one name stands for the text. */
    public static Source withText(Path name, String text) {
        Source outer = SOURCE.get();
        return (file, maxBytes) -> file.equals(name) ? text : outer.read(file, maxBytes);
    }

    /** Does something during which this thread reads from the source alone. */
    public static <T> T from(Source source, Supplier<T> action) {
        Source outer = SOURCE.get();
        SOURCE.set(source);
        try {
            return action.get();
        } finally {
            SOURCE.set(outer);
        }
    }

    /** Returns the UTF-8 text without a byte order mark, or fails with a message that starts with the place. */
    public static String read(Path file, long maxBytes) {
        return SOURCE.get().read(file, maxBytes);
    }

    private static String fromDisk(Path file, long maxBytes) {
        return text(file, bytes(file, () -> Files.newInputStream(file), maxBytes));
    }

    private static String text(Path file, byte[] bytes) {
        ByteBuffer in = ByteBuffer.wrap(bytes);
        try {
            String text = UTF_8.newDecoder().decode(in).toString();
            return text.startsWith("\uFEFF") ? text.substring(1) : text;
        } catch (CharacterCodingException e) {
            long line = 1
                    + IntStream.range(0, in.position())
                            .filter(i -> bytes[i] == '\n')
                            .count();
            throw new SettingException(
                    file + ":" + line + ":1: this is not UTF-8 text; save the file with the UTF-8 encoding");
        }
    }

    private static byte[] bytes(Path file, Opener opener, long maxBytes) {
        String problem;
        try (InputStream in = opener.open()) {
            byte[] bytes = in.readNBytes(Math.toIntExact(maxBytes + 1));
            if (bytes.length <= maxBytes) {
                return bytes;
            }
            problem = "the file is over the limit of " + (maxBytes >> 20) + " MiB; split it";
        } catch (NoSuchFileException e) {
            problem = "no such file; check the path";
        } catch (AccessDeniedException e) {
            problem = "no permission to read the file";
        } catch (IOException e) {
            problem = "cannot read the file: " + e.getMessage();
        }
        throw new SettingException(file + ":1:1: " + problem);
    }
}
