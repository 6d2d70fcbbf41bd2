package io.qpsim.actors.internal.process;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/** What every process of a program can read without asking: {@code struct shared} in {@code qpsim.h}. */
final class SharedPage {
    private static final int NOW = 0;
    private static final int COMPLETIONS = 8;
    private static final int MUST_YIELD = 16;
    private static final int SIMULATOR = 24;
    private static final int SIZE = 32;

    private final ByteBuffer page;

    SharedPage(Path path) throws IOException {
        try (FileChannel file = FileChannel.open(
                path, StandardOpenOption.CREATE_NEW, StandardOpenOption.READ, StandardOpenOption.WRITE)) {
            page = file.map(FileChannel.MapMode.READ_WRITE, 0, SIZE).order(ByteOrder.LITTLE_ENDIAN);
        }
        page.putLong(SIMULATOR, ProcessHandle.current().pid());
    }

    void setTime(long now) {
        page.putLong(NOW, now);
    }

    void countCompletion() {
        page.putLong(COMPLETIONS, page.getLong(COMPLETIONS) + 1);
    }

    void setMustYield(boolean must) {
        page.putLong(MUST_YIELD, must ? 1 : 0);
    }
}
