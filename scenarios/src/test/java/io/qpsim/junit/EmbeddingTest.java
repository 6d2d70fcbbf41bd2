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

import io.qpsim.scenarios.Fixtures;
import io.qpsim.verbs.Connection;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.Simulation;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Op;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.Trigger;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Stream;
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
            qp.post(send(qp.recvCq().await().data().toArray()));
        });
        link.active().post(recv(64));
        link.active().post(send(new byte[] {1, 2, 3}));

        assertEquals(Bytes.hex("010203"), link.active().recvCq().await().data());
        assertEquals(1, loss.hits());
    }

    @TestFactory
    Stream<DynamicTest> scenarios() {
        return ScenarioTests.in(Path.of("examples"));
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
