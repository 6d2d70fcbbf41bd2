package io.qpsim.scenarios.internal.yaml;

import java.nio.file.Path;

/** A position in a file, from 1. */
public record Place(Path file, int line, int column) {
    public InputError error(String problem) {
        return new InputError(this + ": " + problem);
    }

    @Override
    public String toString() {
        return file + ":" + line + ":" + column;
    }
}
