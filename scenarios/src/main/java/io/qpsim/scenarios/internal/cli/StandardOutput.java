package io.qpsim.scenarios.internal.cli;

import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** Remembers why a write failed, which the writers above it do not. */
final class StandardOutput extends FileOutputStream {
    private @Nullable String problem;

    StandardOutput() {
        super(FileDescriptor.out);
    }

    @Override
    public void write(byte[] bytes, int offset, int length) {
        try {
            if (problem == null) {
                super.write(bytes, offset, length);
            }
        } catch (IOException e) {
            problem = String.valueOf(e.getMessage());
        }
    }

    /** A reader that has seen enough, such as {@code head}, is none. */
    Optional<String> problem() {
        return Optional.ofNullable(problem).filter(why -> !why.contains("pipe"));
    }
}
