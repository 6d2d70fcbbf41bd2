package io.qpsim.scenarios.internal.cli;

import java.io.BufferedOutputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.nio.file.Path;

/** Standard output and standard error as bytes, each with a path that leads to whatever it is redirected to. */
record StandardStreams(WatchedStream out, Path outFile, WatchedStream err, Path errFile) {
    /** In place of a file, it names standard input or standard output. */
    static final Path DASH = Path.of("-");

    static StandardStreams ofThisProcess() {
        return new StandardStreams(
                watched(FileDescriptor.out),
                Path.of("/dev/stdout"),
                watched(FileDescriptor.err),
                Path.of("/dev/stderr"));
    }

    private static WatchedStream watched(FileDescriptor descriptor) {
        return new WatchedStream(new BufferedOutputStream(new FileOutputStream(descriptor), 1 << 16));
    }

    /** Whether more work would be for nobody. Results still count if standard error is merely full or shut. */
    boolean areClosed() {
        return out.hasFailed() || err.hasLostItsReader();
    }
}
