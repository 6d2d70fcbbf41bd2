package example.kv;

import static io.qpsim.codes.Transport.IB;
import static io.qpsim.codes.Transport.IWARP;
import static io.qpsim.codes.Transport.ROCE;
import static org.junit.jupiter.api.Assertions.assertEquals;
import static org.junit.jupiter.api.Assertions.assertFalse;
import static org.junit.jupiter.api.Assertions.assertTrue;

import io.qpsim.codes.Transport;
import io.qpsim.explore.Exploration;
import io.qpsim.junit.QpsimTest;
import io.qpsim.verbs.Simulation;
import io.qpsim.wire.Fault;
import java.io.IOException;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

class KeyValueTest {
    private static final List<String> COMMANDS =
            List.of("put k a", "append k b", "append k c", "append k d", "append k e", "get k");
    private static final List<String> REPLIES = List.of("a", "ab", "abc", "abcd", "abcde", "abcde");
    private static final int RUNS = 50;

    @QpsimTest(
            transports = {IWARP, ROCE, IB},
            seeds = 3)
    void oneClientReadsWhatAnotherWrote(Simulation sim) throws IOException {
        Server server = new Server(sim.host("server"), Bug.NONE);

        new Client(sim.host("writer"), server.address()).execute(List.of("put colour deep blue"));

        assertEquals(
                List.of("deep blue", ""),
                new Client(sim.host("reader"), server.address()).execute(List.of("get colour", "get size")));
    }

    @ParameterizedTest
    @EnumSource
    void theSoundServerPassesBothChecks(Transport transport) {
        explore(transport, sim -> aHealthyNetworkLosesNoConnection(sim, Bug.NONE))
                .assertPassed();
        explore(transport, sim -> anOutageChangesNoReply(sim, Bug.NONE)).assertPassed();
    }

    @ParameterizedTest
    @EnumSource
    void theCreditBugIsCaught(Transport transport) {
        assertCaught(
                "a connection was lost",
                explore(transport, sim -> aHealthyNetworkLosesNoConnection(sim, Bug.EARLY_CREDIT)));
    }

    @ParameterizedTest
    @EnumSource
    void theReconnectBugIsCaught(Transport transport) {
        assertCaught(
                "a command was not applied exactly once",
                explore(transport, sim -> anOutageChangesNoReply(sim, Bug.FORGETS_ON_RECONNECT)));
    }

    /** The replies alone would not show a credit bug: the client hides it by reconnecting. */
    private static void aHealthyNetworkLosesNoConnection(Simulation sim, Bug bug) throws IOException {
        Client client = new Client(sim.host("client"), new Server(sim.host("server"), bug).address());

        assertEquals(REPLIES, client.execute(COMMANDS));
        assertEquals(List.of(), client.lostConnections(), "a connection was lost");
    }

    /** The link goes down at a moment of the seed's choice, for longer than the client waits for a reply. */
    private static void anOutageChangesNoReply(Simulation sim, Bug bug) throws IOException {
        Client client = new Client(sim.host("client"), new Server(sim.host("server"), bug).address());
        Duration start = Duration.ofNanos(sim.draw("the outage's start", 50_000));
        sim.inject(new Fault.LinkDown("server", start, Optional.of(Duration.ofMillis(50))));

        assertEquals(REPLIES, client.execute(COMMANDS), "a command was not applied exactly once");
    }

    private static Exploration.Report explore(Transport transport, Exploration.Program program) {
        return Exploration.of(program).transports(transport).runs(RUNS).run();
    }

    private static void assertCaught(String symptom, Exploration.Report report) {
        assertFalse(report.failures().isEmpty(), "no seed showed the bug");
        report.failures().forEach(find -> assertTrue(find.message().contains(symptom), find.message()));
    }
}
