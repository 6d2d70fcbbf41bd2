package io.qpsim.scenarios.internal.cli;

import java.io.IOException;
import java.io.OutputStream;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Remembers why a write failed, which the writers above it do not, and writes nothing after that. */
final class WatchedStream extends OutputStream {
    private interface Write {
        void run() throws IOException;
    }

    private final OutputStream target;
    private volatile @Nullable IOException failure;

    WatchedStream(OutputStream target) {
        this.target = target;
    }

    @Override
    public void write(int value) {
        attempt(() -> target.write(value));
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        attempt(() -> target.write(bytes, offset, length));
    }

    @Override
    public void flush() {
        attempt(target::flush);
    }

    boolean hasFailed() {
        return failure != null;
    }

    /** Java tells a closed pipe from other failures only by the system's words. */
    boolean hasLostItsReader() {
        return failure()
                .filter(e -> String.valueOf(e.getMessage()).contains("pipe"))
                .isPresent();
    }

    /** A reader that has seen enough, such as {@code head}, is none. */
    Optional<IOException> problem() {
        return failure().filter(unused -> !hasLostItsReader());
    }

    private Optional<IOException> failure() {
        return Optional.ofNullable(failure);
    }

    private void attempt(Write write) {
        try {
            if (failure == null) {
                write.run();
            }
        } catch (IOException e) {
            failure = e;
        }
    }
}
