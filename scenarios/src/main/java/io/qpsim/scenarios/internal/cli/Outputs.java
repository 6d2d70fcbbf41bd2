package io.qpsim.scenarios.internal.cli;

import io.qpsim.scenarios.internal.output.OutputFile;
import io.qpsim.scenarios.internal.yaml.InputError;
import java.io.FilterInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine;

/** Where a command's outputs go: each is claimed before the work starts, and written to its file or stream later. */
final class Outputs {
    interface Contents {
        void writeTo(WatchedStream stream) throws IOException;
    }

    private final CommandLine commandLine;
    private final StandardStreams streams;
    private final Map<WatchedStream, OutputKind> streamsTaken = new HashMap<>();
    private final List<Path> filesTaken = new ArrayList<>();

    Outputs(CommandLine commandLine) {
        this.commandLine = commandLine;
        this.streams = ((Main) commandLine.getCommandSpec().root().userObject()).streams();
    }

    /**
     * Refuses an output that cannot be written, or would do harm. If it takes standard output, the command's results go
     * to standard error from now on.
     *
     * @param path null if the flag was not given
     */
    void claim(OutputKind kind, @Nullable Path path, List<Path> inputs) {
        if (path != null) {
            claim(kind, path, List.of(path), inputs);
        }
    }

    /** Claims a capture for each of the runs, and returns their paths. */
    List<Path> claimCaptures(Path path, List<String> runs, List<Path> inputs) {
        boolean isStream = standardStream(path).isPresent() || OutputFile.isStream(path);
        if (runs.size() > 1 && isStream && !OutputFile.discards(path)) {
            throw new InputError("--pcap " + path + ": a stream holds one capture, but there are " + runs.size()
                    + " runs; name a file, or choose one scenario, --transport and --profile");
        }
        List<Path> captures = isStream ? runs.stream().map(run -> path).toList() : OutputFile.oneForEach(path, runs);
        claim(OutputKind.CAPTURE, path, captures, inputs);
        return captures;
    }

    private void claim(OutputKind kind, Path named, List<Path> files, List<Path> inputs) {
        Optional<WatchedStream> stream = standardStream(named);
        if (stream.isPresent()) {
            claim(kind, stream.get());
            return;
        }
        filesTaken.addAll(files);
        OutputFile.checkAll(filesTaken, inputs);
        if (!files.contains(named)) {
            // It is not written, but if it is a scenario or a folder of them, the user meant it to be run.
            OutputFile.checkAll(List.of(named), inputs);
            InputGuard.check(kind, named);
        }
        files.stream().filter(file -> !OutputFile.isStream(file)).forEach(file -> InputGuard.check(kind, file));
    }

    private void claim(OutputKind kind, WatchedStream stream) {
        boolean isOut = stream.equals(streams.out());
        OutputKind earlier = streamsTaken.putIfAbsent(stream, kind);
        if (earlier != null) {
            throw new InputError(earlier.flag() + " and " + kind.flag() + " both go to standard "
                    + (isOut ? "output" : "error") + "; name a file for one of them");
        }
        if (isOut) {
            commandLine.setOut(commandLine.getErr());
        }
    }

    /** Whether what is printed on standard error would land in this output. */
    boolean sharesStandardError(Path path) {
        return standardStream(path)
                .filter(stream -> stream.equals(streams.err()) || isSameFile(streams.outFile(), streams.errFile()))
                .isPresent();
    }

    boolean haveTakenStandardOutput() {
        return streamsTaken.containsKey(streams.out());
    }

    /** To be called often while there is work left. */
    void stopIfClosed() {
        if (streams.areClosed()) {
            throw new OutputClosed();
        }
    }

    /** For a command that prints as it reads: the input throws {@link OutputClosed} once nobody takes what is printed. */
    InputStream untilClosed(InputStream input) {
        return new FilterInputStream(input) {
            @Override
            public int read(byte[] bytes, int offset, int length) throws IOException {
                stopIfClosed();
                return super.read(bytes, offset, length);
            }
        };
    }

    /** Contents that take long should throw {@link OutputClosed} once their stream has failed. */
    void write(Path path, Contents contents) {
        Optional<WatchedStream> standard = standardStream(path);
        if (standard.isEmpty()) {
            OutputFile.write(path, file -> fill(new WatchedStream(file), contents));
            return;
        }
        commandLine.getErr().flush();
        try {
            fill(standard.get(), contents);
        } catch (IOException e) {
            throw new InputError(path + ": cannot write the output: " + e.getMessage());
        }
    }

    private static void fill(WatchedStream stream, Contents contents) throws IOException {
        try {
            contents.writeTo(stream);
            stream.flush();
        } catch (RuntimeException e) {
            if (!stream.hasFailed()) {
                throw e;
            }
        }
        if (stream.problem().isPresent()) {
            throw stream.problem().get();
        }
        if (stream.hasLostItsReader()) {
            throw new OutputClosed();
        }
    }

    private Optional<WatchedStream> standardStream(Path path) {
        String descriptor = OutputFile.descriptor(path)
                .filter(link -> link.startsWith(OutputFile.real(Path.of("/dev/fd"))))
                .map(link -> String.valueOf(link.getFileName()))
                .orElse("");
        if (path.equals(StandardStreams.DASH) || descriptor.equals("1")) {
            return Optional.of(streams.out());
        }
        if (descriptor.equals("2")) {
            return Optional.of(streams.err());
        }
        if (isSameFile(path, streams.outFile())) {
            return Optional.of(streams.out());
        }
        return isSameFile(path, streams.errFile()) ? Optional.of(streams.err()) : Optional.empty();
    }

    private static boolean isSameFile(Path one, Path other) {
        try {
            return !OutputFile.discards(one) && Files.isSameFile(one, other);
        } catch (IOException absent) {
            return false;
        }
    }
}
