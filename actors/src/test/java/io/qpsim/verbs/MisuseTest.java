package io.qpsim.verbs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qpsim.wire.Fault;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.function.BooleanSupplier;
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
                .hasMessageContaining("belongs to another simulation");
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

    @Test
    void aCqOfAnotherHostOrSimulation() {
        ProtectionDomain pd = sim.host("server").defaultPd();
        CompletionQueue stray = twin.host("server").createCq(1);
        assertThatThrownBy(() -> pd.createQp("qp", QpOptions.of(qp.sendCq(), qp.sendCq())))
                .hasMessageContaining("the CQ belongs to client, not to server");
        assertThatThrownBy(() -> pd.createQp("qp", QpOptions.of(stray, stray)))
                .hasMessageContaining("the CQ belongs to another simulation");
    }

    @Test
    void aFreedRegionOrWindowOrAClosedListener() {
        MemoryRegion region = qp.host().register(8, Access.MW_BIND);
        MemoryWindow window = qp.host().defaultPd().allocWindow();
        Listener listener = qp.host().listen(1, 0);
        window.dealloc();
        region.deregister();
        listener.close();
        assertThatThrownBy(region::deregister).hasMessageContaining("the region has been destroyed");
        assertThatThrownBy(window::invalidate).hasMessageContaining("the window has been destroyed");
        assertThatThrownBy(listener::awaitCmEvent).hasMessageContaining("the listener has been destroyed");
    }

    @Test
    void otherCallsFromAForeignThread() {
        Host host = qp.host();
        MemoryWindow window = host.defaultPd().allocWindow();
        for (Runnable call : List.<Runnable>of(
                window::dealloc,
                qp::destroy,
                () -> qp.setQuiesced(true),
                () -> host.signal("go"),
                () -> host.onReady(() -> {}),
                () -> host.after(Duration.ZERO, () -> {}))) {
            assertThatThrownBy(CompletableFuture.runAsync(call, task -> new Thread(task).start())::join)
                    .hasMessageContaining("does not belong to the simulation");
        }
    }

    @Test
    void aNegativeSleep() {
        assertThatThrownBy(() -> qp.host().sleep(Duration.ofNanos(-1))).hasMessageContaining("is 0 or more");
    }

    @Test
    void spinningInTheTest() {
        Call destruction = qp.destroy();
        for (BooleanSupplier done : List.<BooleanSupplier>of(
                () -> qp.sendCq().poll().isPresent(),
                () -> qp.state() == QpState.SQE,
                () -> destruction.result().isPresent())) {
            assertThatThrownBy(() -> spinUntil(done))
                    .hasMessageContaining("the code on client has polled a million times without waiting");
        }
    }

    @Test
    void spinningInAThreadThatCatchesAssertions() {
        qp.host().spawn("spinner", () -> {
            while (true) {
                try {
                    qp.recvCq().poll();
                } catch (AssertionError swallowed) {
                    /* That must not hide the spin. */
                }
            }
        });
        assertThatThrownBy(sim::finish).hasMessageContaining("client.spinner has polled a million times");
    }

    @Test
    void aThreadThatSwallowsItsEnd() {
        Simulation own = Simulation.builder().build();
        Host host = own.host("a");
        host.spawnDaemon("stubborn", () -> {
            while (true) {
                try {
                    host.awaitCmEvent();
                } catch (Throwable swallowed) {
                    /* As a careless server does. */
                }
            }
        });
        own.finish();
        assertThatThrownBy(own::close).hasMessageContainingAll("a.stubborn cannot be ended", "catches Throwable");
    }

    @Test
    void waitingOnTheWrongHost() {
        Call destruction = qp.destroy();
        assertThatThrownBy(() -> sim.host("third").await(destruction))
                .hasMessageContaining("wait on the host that it belongs to");
    }

    @Test
    void waitingOnACrashedHost() {
        sim.inject(new Fault.Crash("client"));
        assertThatThrownBy(qp.recvCq()::await).hasMessageContaining("on client, which has crashed");
    }

    @Test
    void goingOnAfterTheFinish() {
        sim.finish();
        assertThatThrownBy(qp.host()::awaitCmEvent).hasMessageContaining("which has been torn down");
        assertThatThrownBy(() -> qp.host().spawn("late", () -> {})).hasMessageContaining("late would never run");
    }

    private static void spinUntil(BooleanSupplier done) {
        while (!done.getAsBoolean()) {
            Thread.onSpinWait();
        }
    }

    @Test
    void aRawHostFromAForeignThread() {
        RawHost raw = sim.addRawHost("raw");
        assertThatThrownBy(CompletableFuture.runAsync(() -> raw.listen(1), task -> new Thread(task).start())::join)
                .hasMessageContaining("does not belong to the simulation");
    }
}
