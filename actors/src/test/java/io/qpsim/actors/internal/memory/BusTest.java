package io.qpsim.actors.internal.memory;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.verbs.Access;
import io.qpsim.wire.Bytes;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BusTest {
    private final List<String> trespasses = new ArrayList<>();
    private final Bus bus = new Bus(trespasses::add);
    private final Grant region =
            new Grant(new Domain(), 0x100, new Pages(0x1000, 4), 0x1000, 4, Set.of(Access.REMOTE_WRITE));

    @ParameterizedTest
    @CsvSource({
        "0x1002, REMOTE_WRITE, true, 0000ffff, 0",
        "0x1003, REMOTE_WRITE, true, 00000000, 1",
        "0x0FFF, REMOTE_WRITE, true, 00000000, 1",
        "-1, REMOTE_WRITE, true, 00000000, 1",
        "0x1000, LOCAL_WRITE, true, 00000000, 1",
        "0x1000, REMOTE_WRITE, false, 00000000, 1"
    })
    void aWriteThatTheRegionDoesNotPermitIsReportedAndPlacesNothing(
            long address, Access right, boolean valid, String after, int reports) {
        region.valid = valid;

        bus.write(region, right, address, Bytes.hex("ffff"));

        byte[] contents = new byte[4];
        region.space().read(0x1000, 4, contents, 0);
        assertThat(Bytes.wrap(contents).toHex()).isEqualTo(after);
        assertThat(trespasses).hasSize(reports);
    }

    @Test
    void aReadWithoutTheRightIsReportedAndGivesNothingAway() {
        region.valid = true;
        region.space().write(0x1000, Bytes.hex("ffffffff"));
        ByteBuffer into = ByteBuffer.allocate(4);

        bus.read(region, Access.REMOTE_READ, 0x1000, 4, into);

        assertThat(into.array()).containsOnly(0);
        assertThat(trespasses).hasSize(1);
    }
}
