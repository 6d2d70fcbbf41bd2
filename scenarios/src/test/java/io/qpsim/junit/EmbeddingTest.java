package io.qpsim.junit;

import static io.qpsim.codes.AsyncEventType.QP_ACCESS_ERR;
import static io.qpsim.codes.Transport.IB;
import static io.qpsim.codes.Transport.IWARP;
import static io.qpsim.codes.Transport.ROCE;
import static io.qpsim.verbs.Access.LOCAL_WRITE;
import static io.qpsim.verbs.Access.REMOTE_ATOMIC;
import static io.qpsim.verbs.Access.REMOTE_READ;
import static io.qpsim.verbs.Access.REMOTE_WRITE;
import static io.qpsim.verbs.Work.fetchAdd;
import static io.qpsim.verbs.Work.read;
import static io.qpsim.verbs.Work.recv;
import static io.qpsim.verbs.Work.send;
import static io.qpsim.verbs.Work.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import io.qpsim.codes.TerminateCause;
import io.qpsim.pekko.Simulator;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.trace.Event;
import io.qpsim.verbs.CmChannel;
import io.qpsim.verbs.CmEventType;
import io.qpsim.verbs.CmId;
import io.qpsim.verbs.CompletionChannel;
import io.qpsim.verbs.CompletionQueue;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.Connection;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.Listener;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.PortSpace;
import io.qpsim.verbs.QpAttributes;
import io.qpsim.verbs.QpOptions;
import io.qpsim.verbs.QpState;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.RawConnection;
import io.qpsim.verbs.RawHost;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.SharedReceiveQueue;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import io.qpsim.wire.Packet;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.PortAddress;
import io.qpsim.wire.Trigger;
import io.qpsim.wire.WireEvent;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CompletionStage;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.AskPattern;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.stream.javadsl.Sink;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestFactory;

/** The snippets of the page on embedding are here, and a test keeps them the same. */
class EmbeddingTest {
    @QpsimTest(
            transports = {IWARP, ROCE},
            seeds = 10)
    void writePastTheEndIsRefused(Simulation sim) {
        Host server = sim.host("server");
        MemoryRegion region = server.register(4096, LOCAL_WRITE, REMOTE_WRITE);
        Connection link = sim.connect(sim.host("client"), server);

        link.active().post(write(new byte[16]).to(region.remote().at(4090)));

        assertEquals(QP_ACCESS_ERR, server.awaitAsyncEvent().type());
    }

    @QpsimTest(
            transports = {IWARP, ROCE, IB},
            profiles = {"standard", "nes"})
    void anEchoSurvivesALostPacket(Simulation sim) {
        Connection link = sim.connect(sim.host("client"), sim.host("server"));
        Fault.Armed loss = sim.inject(new Fault.Drop(Trigger.nth(1, PacketPattern.ANY.op(Op.SEND))));

        sim.host("server").spawn("echo", () -> {
            QueuePair qp = link.passive();
            qp.post(recv(64));
            qp.host().signal("ready");
            qp.post(send(qp.recvCq().await().data()));
        });
        link.active().post(recv(64));
        sim.host("client").awaitSignal("ready");
        link.active().post(send(Bytes.utf8("hello")));

        assertEquals("hello", link.active().recvCq().await().data().toUtf8());
        assertEquals(1, loss.hits());
    }

    @QpsimTest(transports = {ROCE, IB})
    void anArmedCqAnnouncesOneEntry(Simulation sim) {
        Host server = sim.host("server");
        CompletionChannel channel = server.createCompletionChannel();
        CompletionQueue cq = server.createCq(16, channel);
        QueuePair qp = server.defaultPd().createQp("qp", QpOptions.of(cq, cq));
        Connection link = sim.pair(sim.host("client").createQp("qp"), qp, QpAttributes.NONE);

        cq.arm(false);
        for (String word : List.of("one", "two")) {
            qp.post(recv(16));
            link.active().post(send(Bytes.utf8(word)));
        }

        assertEquals(cq, channel.await());
        assertEquals(Optional.empty(), server.within(Duration.ofMillis(1), channel::poll));
    }

    @QpsimTest(transports = {IWARP, ROCE, IB})
    void anIdLearnsThatNothingListens(Simulation sim) {
        Host client = sim.host("client");
        CmChannel channel = client.createCmChannel();
        CmId id = channel.createId(PortSpace.TCP);

        id.resolveAddress(new PortAddress(sim.host("server").address(), 7471), Duration.ofSeconds(2));
        assertEquals(CmEventType.ADDR_RESOLVED, channel.await().type());
        id.resolveRoute(Duration.ofSeconds(2));
        assertEquals(CmEventType.ROUTE_RESOLVED, channel.await().type());
        client.await(id.attach(client.createQp("qp")));
        id.connect(ConnectOptions.DEFAULTS);

        assertEquals(CmEventType.REJECTED, channel.await().type());
    }

    @QpsimTest
    void aBadVersionDrawsATerminate(Simulation sim) {
        List<Packet> wire = new ArrayList<>();
        sim.observe(event -> {
            if (event.detail() instanceof WireEvent.Sent sent) {
                wire.add(sent.packet());
            }
        });
        MeterRegistry meters = new SimpleMeterRegistry();
        sim.bindTo(meters);
        Connection link = sim.connect(sim.host("client"), sim.host("server"));
        PacketPattern sends = PacketPattern.ANY.from("client").op(Op.SEND);
        sim.inject(new Fault.Rewrite(Trigger.every(sends), Fields.NONE.with(Field.DDP_VERSION, 2L)));

        link.passive().post(recv(16));
        link.active().post(send(new byte[16]));
        link.active().awaitState(QpState.ERR);

        assertTrue(
                wire.stream().anyMatch(PacketPattern.ANY.where(Field.CAUSE, TerminateCause.parse("1/2/06"))::matches));
        assertEquals(1, meters.get("qpsim.terminates").counter().count());
    }

    @QpsimTest
    void aRawPeerIsRejected(Simulation sim) {
        Listener listener = sim.host("server").listen(7471, 0);
        sim.host("server").await(listener.opened());
        RawHost peer = sim.addRawHost("peer");
        RawConnection tcp = peer.connect(listener.address());
        peer.await(tcp.opened());

        tcp.emit(Op.MPA_REQUEST, Fields.NONE.with(Field.PAYLOAD, Bytes.utf8("let me in")));
        listener.awaitCmEvent().request().orElseThrow().reject(Bytes.EMPTY);

        assertEquals(Optional.of(true), peer.await("the reply", tcp::poll).get(Field.REJECT));
    }

    @TestFactory
    Stream<DynamicTest> scenarios() {
        return ScenarioTests.in(Path.of("examples"));
    }

    static CompletionStage<Connection> connectAndWatch(ActorContext<?> context, Sink<Event, ?> watcher) {
        ActorSystem<?> system = context.getSystem();
        ActorRef<Simulator.Command> simulator =
                context.spawn(Simulator.create(Simulation.builder().transport(ROCE)), "rdma");
        Simulator.events(simulator).to(watcher).run(system);
        return AskPattern.askWithStatus(
                simulator,
                replyTo -> new Simulator.Connect("client", "server", replyTo),
                Duration.ofMinutes(1),
                system.scheduler());
    }

    @Test
    void theSimulatorRunsInTheUsersSystem() throws Exception {
        CompletableFuture<Connection> link = new CompletableFuture<>();
        CompletableFuture<Event> first = new CompletableFuture<>();
        ActorSystem<Void> system = ActorSystem.create(
                Behaviors.setup(context -> {
                    connectAndWatch(context, Sink.foreach(first::complete)).thenAccept(link::complete);
                    return Behaviors.empty();
                }),
                "mine");
        try {
            assertThat(link.get(1, TimeUnit.MINUTES).active().name()).isEqualTo("to-server");
            assertThat(first.get(1, TimeUnit.MINUTES).id().number()).isEqualTo(1);
        } finally {
            system.terminate();
        }
    }

    @QpsimTest(transports = {IWARP, ROCE})
    void readsAndAtomicsBringTheirData(Simulation sim) {
        MemoryRegion region = sim.host("server").register(8, LOCAL_WRITE, REMOTE_READ, REMOTE_ATOMIC);
        QueuePair qp = sim.connect(sim.host("client"), sim.host("server")).active();
        qp.post(fetchAdd(5).to(region.remote()));
        qp.post(read(2).from(region.remote()));
        assertThat(List.of(qp.sendCq().await().data(), qp.sendCq().await().data()))
                .containsExactly(Bytes.wrap(new byte[8]), Bytes.hex("0500"));
    }

    @QpsimTest(
            transports = ROCE,
            timeLimit = "1s",
            link = "rate: 25Gbit, latency: 5us",
            network = "topology: {leaf_spine: {leaves: 2, spines: 1}}, ecn: true")
    void aMessageCrossesTheSpine(Simulation sim) {
        Connection link = sim.connect(sim.host("client"), sim.host("server"));
        link.passive().post(recv(16));
        long start = sim.nowNanos();

        link.active().post(send(new byte[16]));
        link.passive().recvCq().await();

        assertEquals(25_000_000_000L, sim.link().bitsPerSecond());
        assertTrue(sim.nowNanos() - start > 4 * 5_000, "four links of 5 us");
    }

    @QpsimTest(seeds = 20)
    void aLateReceiveIsStillInTime(Simulation sim) {
        Host server = sim.host("server");
        Connection link = sim.connect(sim.host("client"), server);
        Duration delay = Duration.ofNanos(sim.draw("the server's delay", 1000));

        server.after(delay, () -> link.passive().post(recv(16)));
        link.active().post(send(new byte[16]));

        assertEquals(16, link.passive().recvCq().await().byteLen());
    }

    @QpsimTest(transports = {IWARP, ROCE})
    void aSendGathersTwoPiecesIntoASharedReceive(Simulation sim) {
        Host client = sim.host("client");
        Host server = sim.host("server");
        SharedReceiveQueue srq = server.defaultPd().createSrq(64);
        CompletionQueue cq = server.createCq(64);
        QueuePair passive =
                server.defaultPd().createQp("qp", QpOptions.of(cq, cq).withSrq(srq));
        Connection link = sim.connect(client.createQp("qp"), passive, ConnectOptions.DEFAULTS);
        MemoryRegion inbox = server.register(4096, LOCAL_WRITE);
        MemoryRegion outbox = client.register(4096);
        outbox.write(0, Bytes.utf8("head....body"));

        srq.post(new RecvRequest(7, List.of(inbox.sge(0, 64))));
        link.active().post(new SendRequest(1, new Operation.Send(), outbox.sge(0, 4), outbox.sge(8, 4)));

        assertEquals(7, cq.await().wrId());
        assertEquals("headbody", inbox.read(0, 8).toUtf8());
    }

    @QpsimTest
    void aCallAfterAWaitHasWhatEndedTheWaitAsItsCause(Simulation sim) {
        List<Event> events = new ArrayList<>();
        sim.observe(events::add);
        Connection link = sim.connect(sim.host("client"), sim.host("server"));
        link.passive().post(recv(8));
        link.active().post(recv(8));
        sim.host("server")
                .spawn(
                        "echo",
                        () -> link.passive()
                                .post(send(link.passive().recvCq().await().data())));

        link.active().post(send(new byte[8]));
        link.active().recvCq().await();

        List<Event> ofServer = events.stream()
                .filter(event -> event.origin().host().equals("server"))
                .toList();
        Event received = ofServer.stream()
                .filter(event -> event.detail() instanceof WorkCompletion)
                .findFirst()
                .orElseThrow();
        assertThat(ofServer)
                .filteredOn(event -> event.detail().describe().startsWith("post Send"))
                .singleElement()
                .extracting(Event::cause)
                .isEqualTo(received.id());
    }

    @Test
    void eachSnippetOfThePageIsInThisFile() throws IOException {
        String source = Files.readString(
                        Fixtures.ROOT.resolve("scenarios/src/test/java/io/qpsim/junit/EmbeddingTest.java"))
                .replaceAll("\\s", "");
        List<String> snippets = Pattern.compile("(?s)```java\n(.*?)```")
                .matcher(Files.readString(Fixtures.ROOT.resolve("docs/embedding.md")))
                .results()
                .map(found -> found.group(1).replaceAll("\\s", ""))
                .toList();
        assertThat(snippets).isNotEmpty().allMatch(source::contains);
    }
}
