package io.qpsim.scenarios.internal.cluster;

import static java.nio.file.StandardCopyOption.REPLACE_EXISTING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qpsim.codes.Transport;
import io.qpsim.config.Settings;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.explore.Explorer;
import io.qpsim.scenarios.internal.explore.SeedRunner;
import io.qpsim.scenarios.internal.explore.Trial;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.scenarios.internal.yaml.InputError;
import java.net.InetSocketAddress;
import java.nio.channels.ServerSocketChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.LongFunction;
import java.util.stream.LongStream;
import org.apache.pekko.actor.typed.ActorSystem;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.serialization.SerializationExtension;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Nodes in this process, on loopback. */
class ClusterTest {
    private static final InetSocketAddress ANY_PORT = Node.parse("127.0.0.1", 0);
    private static final Node DEFAULT = new Node(ANY_PORT, Optional.empty(), "qpsim 1");

    private static Authority ours;
    private static Authority theirs;

    @TempDir
    Path folder;

    private final Lines log = new Lines();
    private final List<AutoCloseable> running = new ArrayList<>();
    private final List<Thread> workers = new ArrayList<>();

    /** A worker that is still at work would look for its certificates after their folder has gone. */
    @AfterEach
    void stop() throws Exception {
        for (AutoCloseable node : running) {
            node.close();
        }
        for (Thread worker : workers) {
            worker.join();
        }
    }

    @BeforeAll
    static void makeAuthorities(@TempDir Path stores) throws Exception {
        ours = new Authority(stores.resolve("ours.p12"));
        theirs = new Authority(stores.resolve("theirs.p12"));
    }

    @Test
    void aWrongFileInTheTlsFolderIsNamedBeforeANodeStarts() throws Exception {
        Node node = withTls(ours.issue(folder, ours));

        Files.copy(
                theirs.issue(folder.resolve("other"), theirs).resolve("tls.key"),
                folder.resolve("tls.key"),
                REPLACE_EXISTING);
        assertThatThrownBy(() -> new Coordinator(node, log))
                .hasMessageContaining("tls.key: this is not the RSA key that");
        for (String name : List.of("tls.key", "tls.crt", "ca.crt")) {
            Files.writeString(folder.resolve(name), "junk");
            assertThatThrownBy(() -> new Coordinator(node, log)).hasMessageContaining(name + ": this is not a");
        }
    }

    @Test
    void onlyAWorkerWithACertificateOfOurAuthorityJoins() throws Exception {
        Node member = withTls(ours.issue(folder.resolve("member"), ours));
        // It trusts us and has our names, so only the signature is wrong.
        Node stranger = withTls(theirs.issue(folder.resolve("stranger"), ours));
        try (Coordinator coordinator = new Coordinator(member, log)) {
            InetSocketAddress address = address();
            serve(member, address);
            log.await("has joined");
            Lines strangers = serve(stranger, address);
            Lines defaults = serve(DEFAULT, address);

            assertThat(coordinator
                            .runner(assignmentOf(Fixtures.example("hello"), Optional.empty()))
                            .run(new SeedRunner.Batch(1, 3))
                            .join())
                    .hasSize(3);
            strangers.await("no answer yet.* same authority");
            defaults.await("no answer yet.* --tls");
            assertThat(log.all())
                    .filteredOn(line -> line.contains("has joined"))
                    .hasSize(1);
        }
    }

    @Test
    void withNoTlsFlagOnlyAWorkerWithTheUsersOwnCredentialsJoins() throws Exception {
        running.add(new Coordinator(DEFAULT, log));
        InetSocketAddress address = address();
        Lines anotherUsers = serve(withTls(OwnCredentials.in(folder.resolve("another"))), address);
        serve(DEFAULT, address);

        log.await("has joined");
        anotherUsers.await("no answer yet");
        assertThat(anotherUsers.all()).noneMatch(line -> line.contains("working for"));
    }

    @Test
    void aWorkerOfAnotherVersionIsRefusedAndBothSidesSayWhy() throws Exception {
        running.add(new Coordinator(DEFAULT, log));
        Worker newer = new Worker(new Node(ANY_PORT, Optional.empty(), "qpsim 2"), address(), 1, false, line -> {});

        assertThatThrownBy(newer::serve)
                .isInstanceOf(InputError.class)
                .hasMessageContaining("it runs qpsim 1, and this is qpsim 2");
        log.await("refused worker .*: it runs qpsim 2");
    }

    @Test
    void aWorkerNeedsNoneOfTheFilesAndServesTheNextExplorationToo() throws Exception {
        Path script = Files.copy(Fixtures.ROOT.resolve("scenarios/examples/xrc.pkt"), folder.resolve("xrc.pkt"));
        Path file = Files.copy(Fixtures.example("packet-script"), folder.resolve("play.yaml"));
        Path config = Files.writeString(folder.resolve("site.conf"), "include \"more.conf\"");
        Path largerThanAFrame = Files.writeString(
                folder.resolve("more.conf"), "# \"\u00e9\"\n".repeat(50_000) + "qpsim.link.latency = 7us");
        ScenarioReader reader = new ScenarioReader(Settings.load(config));
        Explorer local = new Explorer(reader, reader.read(file).get(0), Optional.of(config), false);
        List<Trial> expected =
                LongStream.rangeClosed(1, 8).mapToObj(local::trial).toList();
        Assignment assignment = assignmentOf(file, Optional.of(config));
        for (Path gone : List.of(script, file, config, largerThanAFrame)) {
            Files.delete(gone);
        }

        InetSocketAddress address;
        try (Coordinator first = new Coordinator(DEFAULT, log)) {
            address = address();
            serve(DEFAULT, address);
            assertThat(first.runner(assignment).run(new SeedRunner.Batch(1, 4)).join())
                    .isEqualTo(expected.subList(0, 4));
        }
        try (Coordinator second = new Coordinator(new Node(address, Optional.empty(), DEFAULT.version()), log)) {
            assertThat(second.runner(assignment).run(new SeedRunner.Batch(5, 4)).join())
                    .isEqualTo(expected.subList(4, 8));
            stop();
            log.await("has left|is lost");
        }
    }

    @Test
    void aFileThatWasNotSentIsNotOpenedThoughItIsThere() throws Exception {
        Files.copy(Fixtures.ROOT.resolve("scenarios/examples/xrc.pkt"), folder.resolve("xrc.pkt"));
        Path file = Files.copy(Fixtures.example("packet-script"), folder.resolve("play.yaml"));
        Files.writeString(folder.resolve("more.conf"), "");
        Assignment whole = assignmentOf(
                file, Optional.of(Files.writeString(folder.resolve("site.conf"), "include \"more.conf\"")));

        assertThat(whole.texts()).hasSize(4);
        for (String name : List.copyOf(whole.texts().keySet())) {
            Assignment partial = Assignment.decode(whole.encode());
            partial.texts().remove(name);
            assertThatThrownBy(() -> partial.open(false)).hasMessageContaining(name + ":1:1: a worker opens no file");
        }
    }

    @Test
    void norIsOneWhoseNameOnlyTheRunTells() throws Exception {
        // Until the step starts, the variable stands as 1.
        Files.copy(Fixtures.ROOT.resolve("scenarios/examples/xrc.pkt"), folder.resolve("1.pkt"));
        Path file = Files.writeString(
                folder.resolve("play.yaml"),
                Files.readString(Fixtures.example("packet-script")).replace("xrc.pkt", "'${qp.number}.pkt'"));
        LongFunction<Trial> subject = assignmentOf(file, Optional.empty()).open(false);

        assertThatThrownBy(() -> subject.apply(1)).hasMessageContaining(".pkt:1:1: a worker opens no file");
    }

    @Test
    void aScenarioForALivePeerIsOnlySimulated() throws Exception {
        try (ServerSocketChannel peer = ServerSocketChannel.open().bind(ANY_PORT)) {
            String file = folder.resolve("live.yaml").toString();
            String text = "{qpsim: 1, hosts: {client: {steps: [connect: {to: 127.0.0.1, port: "
                    + peer.socket().getLocalPort() + "}]}}}";
            Assignment live = new Assignment(file, Transport.IWARP, "standard", null, false, false, Map.of(file, text));

            assertThat(live.open(false).apply(1).failure()).isPresent();
            peer.configureBlocking(false);
            assertThat(peer.accept()).isNull();
        }
    }

    @Test
    void aWorkerRunsNoProgramUnlessItIsAllowed() {
        String file = folder.resolve("exec.yaml").toString();
        Assignment assignment = new Assignment(
                file,
                Transport.IWARP,
                "standard",
                null,
                false,
                false,
                Map.of(file, "{qpsim: 1, hosts: {alone: {steps: [exec: touch ran]}}}"));

        assertThatThrownBy(() -> assignment.open(false)).hasMessageContaining("start the worker with --allow-exec");
        Fixtures.requireExec();
        assertThat(assignment.open(true).apply(1).failure()).isEmpty();
        assertThat(folder.resolve("ran")).exists();
    }

    /** A node is only a value until it is started, so nothing here can open a socket. */
    @Test
    void anyAddressButLoopbackNeedsTls() {
        InetSocketAddress elsewhere = Node.parse("192.0.2.1", 1);

        assertThatThrownBy(() -> new Node(elsewhere, Optional.empty(), "")).hasMessageContaining("needs mutual TLS");
        assertThatThrownBy(() -> new Worker(DEFAULT, elsewhere, 1, false, log))
                .hasMessageContaining("needs mutual TLS");
        assertThatThrownBy(() -> new Node(Node.parse("0.0.0.0", 1), Optional.of(folder), ""))
                .hasMessageContaining("stands for every address");
    }

    @Test
    void javaSerializationIsOff() {
        ActorSystem<Void> system = DEFAULT.start(Behaviors.empty());
        running.add(system::terminate);

        assertThat(SerializationExtension.get(system)
                        .serialize(new ArrayList<>(List.of(1)))
                        .failed()
                        .get())
                .hasMessageContaining("allow-java-serialization");
    }

    private static Node withTls(Path folder) {
        return new Node(ANY_PORT, Optional.of(folder), DEFAULT.version());
    }

    private static Assignment assignmentOf(Path file, Optional<Path> config) {
        ScenarioReader reader = new ScenarioReader(config.map(Settings::load).orElse(Settings.defaults()));
        Scenario scenario = reader.read(file).get(0);
        return Assignment.of(reader, scenario, config, false);
    }

    private InetSocketAddress address() throws InterruptedException {
        return Node.parse(log.await("--join (.*)").group(1), 0);
    }

    private Lines serve(Node node, InetSocketAddress coordinator) {
        Lines lines = new Lines();
        Worker worker = new Worker(node, coordinator, 2, false, lines);
        Thread thread = new Thread(worker::serve);
        thread.start();
        workers.add(thread);
        running.add(worker::stop);
        return lines;
    }
}
