package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatExceptionOfType;

import io.qpsim.codes.Errno;
import java.util.Set;
import org.assertj.core.api.ThrowableAssert.ThrowingCallable;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;

/** Scenario files have no step that destroys a PD, a CQ or an SRQ. */
@Tag("VB-14")
class ObjectsInUseTest {
    private final Simulation simulation = Simulation.builder().build();
    private final Host host = simulation.host("host");
    private final ProtectionDomain pd = host.allocPd();

    @AfterEach
    void close() {
        simulation.close();
    }

    @Test
    void aRegionKeepsItsDomain() {
        MemoryRegion region = pd.register(64, Set.of());
        assertBusy(pd::dealloc);

        region.deregister();
        assertThatCode(pd::dealloc).doesNotThrowAnyException();
    }

    @Test
    void aQpKeepsItsCqItsSrqAndItsDomain() {
        CompletionQueue cq = host.createCq(1);
        SharedReceiveQueue srq = host.allocPd().createSrq(1);
        QueuePair qp = pd.createQp("qp", QpOptions.of(cq, cq).withSrq(srq));
        assertBusy(cq::destroy);
        assertBusy(srq::destroy);
        assertBusy(pd::dealloc);

        qp.destroy();
        simulation.run();
        assertThatCode(cq::destroy).doesNotThrowAnyException();
        assertThatCode(srq::destroy).doesNotThrowAnyException();
        assertThatCode(pd::dealloc).doesNotThrowAnyException();
    }

    private static void assertBusy(ThrowingCallable call) {
        assertThatExceptionOfType(VerbsException.class)
                .isThrownBy(call)
                .satisfies(refusal -> assertThat(refusal.errno()).isEqualTo(Errno.EBUSY));
    }
}
