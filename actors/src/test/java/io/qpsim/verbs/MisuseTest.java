package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.List;
import java.util.concurrent.CompletableFuture;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

/** Each mistake throws at once, and its message names it. */
class MisuseTest {
    private final Simulation sim = Simulation.builder().build();
    private final Simulation twin = Simulation.builder().build();
    private final QueuePair qp =
            sim.connect(sim.host("client"), sim.host("server")).active();

    @AfterEach
    void close() {
        sim.close();
        twin.close();
    }

    @Test
    void aDestroyedQp() {
        qp.destroy();
        assertThatThrownBy(() -> qp.post(Work.recv(1))).hasMessageContaining("the QP to-server has been destroyed");
    }

    @Test
    void aRegionOfAnotherSimulationEvenWithTheSameKey() {
        MemoryRegion own = sim.host("server").register(8, Access.LOCAL_WRITE, Access.REMOTE_WRITE);
        MemoryRegion stray = twin.host("server").register(8, Access.LOCAL_WRITE, Access.REMOTE_WRITE);
        assertThat(stray.remote()).isEqualTo(own.remote());

        assertThatThrownBy(
                        () -> qp.post(Work.write(new byte[8]).to(stray.remote().at(0))))
                .hasMessageContaining("belongs to another simulation");
        assertThatThrownBy(() -> qp.post(new RecvRequest(1, List.of(stray.sge(0, 8)))))
                .hasMessageContaining("belongs to another simulation");
    }

    @Test
    void aQpOfAnotherSimulation() {
        assertThatThrownBy(() -> sim.connect(sim.host("client"), twin.host("server")))
                .hasMessageContaining("the QP belongs to another simulation");
    }

    @Test
    void aClosedSimulation() {
        sim.close();
        assertThatThrownBy(qp.sendCq()::poll).hasMessageContaining("the simulation is closed");
    }

    @Test
    void pollingFromAForeignThread() {
        assertThatThrownBy(CompletableFuture.runAsync(qp.sendCq()::poll, task -> new Thread(task).start())::join)
                .hasMessageContaining("does not belong to the simulation");
    }

    @Test
    void aWriteToNowhere() {
        assertThatThrownBy(() -> qp.post(Work.write(new byte[1]))).hasMessageContaining("must name the peer's memory");
    }

    @Test
    void armingACqThatHasNoChannel() {
        assertThatThrownBy(() -> qp.sendCq().arm(false)).hasMessageContaining("without a completion channel");
    }
}
