package io.qpsim.actors.internal.iwarp.rdmap;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.actors.internal.adapter.WorkQueues;
import io.qpsim.actors.internal.adapter.Wqe;
import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.actors.internal.memory.Domain;
import io.qpsim.actors.internal.memory.HostMemory;
import io.qpsim.config.Settings;
import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.codec.iwarp.Opcode;
import io.qpsim.streams.internal.model.Credit;
import io.qpsim.streams.internal.model.Dice;
import io.qpsim.trace.EventId;
import io.qpsim.verbs.RecvRequest;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.LongStream;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** No run lasts 2^32 messages, so these spend MSNs without sending anything. */
@Tag("DDP-4")
class MsnWrapTest {
    @Test
    void aSendersMsnStartsAtOneAndWrapsToZeroOnEachQueueAlone() {
        Outbound out = new Outbound(ulpdu -> {}, new Credit(cause -> {}), 1024, 1024);
        assertThat(out.nextMsn(Opcode.SEND)).isOne();

        twice(() -> {
            for (int i = 1; i < Integer.MAX_VALUE; i++) {
                out.nextMsn(Opcode.SEND);
            }
        });

        assertThat(IntStream.range(0, 4).map(i -> out.nextMsn(Opcode.SEND)))
                .containsExactly(0xFFFF_FFFE, 0xFFFF_FFFF, 0, 1);
        assertThat(out.nextMsn(Opcode.READ_REQUEST)).isOne();
    }

    @Test
    void aReceiverOrdersMessagesAcrossTheWrap() {
        List<Long> delivered = new ArrayList<>();
        Domain domain = new Domain();
        WorkQueues queues = new WorkQueues(
                domain, null, srq -> {}, done -> delivered.add(done.wqe().sequence()));
        Inbox inbox = new Inbox(new Resources(
                (DeviceProfile) Settings.defaults().profile("standard"),
                new HostMemory(new Dice(1, "STags"), how -> {}),
                new Accessor(domain, 1, Set.of()),
                queues));
        LongStream.range(0, 4)
                .forEach(id -> queues.post(new Wqe<>(id, new RecvRequest(id, List.of()), null, EventId.NONE)));
        twice(() -> {
            for (int i = 0; i < Integer.MAX_VALUE; i++) {
                inbox.skipMsn();
            }
        });

        assertThat(inbox.onSend(send(0))).isNull();
        assertThat(delivered).isEmpty();
        assertThat(inbox.onSend(send(0xFFFF_FFFF))).isNull();
        assertThat(inbox.onSend(send(1))).isNull();
        assertThat(delivered).containsExactly(0L, 1L, 2L);
        assertThat(inbox.onSend(send(0xFFFF_FFFF)).condition()).isEqualTo(Condition.MSN_OUT_OF_RANGE);
    }

    private static void twice(Runnable half) {
        half.run();
        half.run();
    }

    private static DdpSegment send(int msn) {
        return new DdpSegment(DdpSegment.finish(DdpSegment.untagged(Opcode.SEND, true, 0, msn, 0, 0)));
    }
}
