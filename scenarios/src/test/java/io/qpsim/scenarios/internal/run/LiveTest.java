package io.qpsim.scenarios.internal.run;

import static io.qpsim.codes.Transport.IWARP;
import static io.qpsim.codes.Transport.ROCE;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qpsim.codes.Transport;
import io.qpsim.codes.WcStatus;
import io.qpsim.config.Settings;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.yaml.InputError;
import io.qpsim.verbs.ConnectOptions;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.Listener;
import io.qpsim.verbs.QueuePair;
import io.qpsim.verbs.Simulation;
import io.qpsim.verbs.Work;
import io.qpsim.verbs.WorkCompletion;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Capture;
import io.qpsim.wire.Fault;
import io.qpsim.wire.Ipv4Address;
import io.qpsim.wire.Op;
import io.qpsim.wire.PacketPattern;
import io.qpsim.wire.Trigger;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.net.DatagramPacket;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Live runs against each other and against plain sockets. */
@Timeout(60)
class LiveTest {
    private static final String TAKES_HELLO = """
            steps:
              - listen: {port: PORT}
              - recv
              - accept
              - expect_recv_wc: {data: hello}
            """;
    private static final String SAYS_HELLO = """
            steps:
              - connect: {to: SERVER, port: PORT}
              - send: {data: hello}
              - expect_send_wc
            """;
    private static final Bytes REQUEST = Bytes.utf8("MPA ID Req Frame").concat(Bytes.hex("40 01 0000"));

    private Loopback net;

    @BeforeEach
    void takeAddresses(@TempDir Path folder) {
        net = new Loopback(folder);
    }

    @ParameterizedTest
    @EnumSource(names = {"IWARP", "ROCE"})
    void theExamplesTalkToEachOther(Transport transport) throws Exception {
        Loopback.bothPass(example(transport, "server"), example(transport, "client"));
    }

    @Test
    void bothEndsOfIwarpMayHaveOneAddress() throws Exception {
        Loopback.bothPass(net.read(IWARP, "SERVER", TAKES_HELLO), net.read(IWARP, "SERVER", SAYS_HELLO));
    }

    @Test
    void aRawServerGetsTheTerminateThatItProvokes() throws Exception {
        Loopback.bothPass(
                net.read(IWARP, "SERVER", """
                raw: true
                steps:
                  - tcp_listen: {port: PORT}
                  - tcp_accept
                  - expect_packet: mpa_request
                  - emit: {op: mpa_reply, markers: true, pieces: 3}
                  - expect_packet: {op: send, size: 1000}
                  - emit: {op: send, qn: 9}
                  - expect_packet: {op: terminate, cause: 1/2/01}
                  - expect_packet: fin
                  - tcp_close
                """, "expect: {wire: [{from: CLIENT, op: send, size: 1000}]}"),
                net.read(
                        IWARP,
                        "CLIENT",
                        """
                steps:
                  - connect: {to: SERVER, port: PORT}
                  - send: {size: 1000}
                  - expect_async: {event: QP_FATAL}
                """,
                        "expect: {wire: [{from: SERVER, op: mpa_reply}, {from: SERVER, qn: 9}, {op: terminate}]}"));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            corrupt: {from: CLIENT, op: send, nth: 2}                      |                                          | 2/0/02
            rewrite: {to: host, op: send, nth: 2, set: {ddp_version: 2}}   |                                          | 1/2/06
                                                                           | corrupt: {to: SERVER, op: send, nth: 2}  | 2/0/02
            delay: {op: send, nth: 1, by: 250ms}                           | rewrite: {op: send, nth: 2, set: {qn: 7}} | 1/2/01
            """)
    void faultsActInBothDirections(@Nullable String inbound, @Nullable String outbound, String cause) throws Exception {
        Loopback.bothPass(
                net.read(
                        IWARP,
                        "SERVER",
                        TAKES_HELLO.replace("- recv", "- recv: {count: 2}") + "  - expect_qp: {terminate_sent: " + cause
                                + "}",
                        "faults: [" + (inbound == null ? "" : "{" + inbound + "}") + "]",
                        "expect: {metrics: {qpsim.retransmissions: 0}}"),
                net.read(
                        IWARP,
                        "CLIENT",
                        SAYS_HELLO + "  - send: {data: again}\n  - expect_qp: {terminate_received: " + cause + "}",
                        "faults: [" + (outbound == null ? "" : "{" + outbound + "}") + "]"));
    }

    @Test
    void aResetFaultResetsTheSocket() throws Exception {
        CompletableFuture<Result> server = Loopback.serve(net.read(
                IWARP,
                "SERVER",
                "steps: [{listen: {port: PORT}}, recv, {accept: {errno: any, expect: {event: any}}}]",
                "faults: [{reset: {op: mpa_reply}}]",
                "unobserved_errors: ignore"));
        try (Socket peer = new Socket(net.server, net.port)) {
            peer.getOutputStream().write(REQUEST.toArray());
            assertThatThrownBy(() -> peer.getInputStream().read()).isInstanceOf(SocketException.class);
        }
        assertThat(server.join().failure()).isEmpty();
    }

    @Test
    void roceRecoversFromLossInBothDirectionsAfterAnOutOfBandExchange() throws Exception {
        Loopback.bothPass(
                net.read(ROCE, "SERVER", """
                        steps:
                          - oob_listen: PORT
                          - recv: {size: 8KiB}
                          - oob_accept
                          - expect_oob: "${?qpn:6}:${?peer:32}"
                          - pair: {ah_attr: "${peer}", dest_qp_num: "${qpn}", rq_psn: 0xfffffe}
                          - oob_send: {hex: "${qp.number:8}"}
                          - expect_recv_wc: {pattern: 8KiB}
                        """, "faults: [{drop: {from: CLIENT, op: send, psn: 1, nth: 1}}]"),
                net.read(
                        ROCE,
                        "CLIENT",
                        """
                        steps:
                          - oob_connect: {to: SERVER, port: PORT}
                          - oob_send: "${qp.number:6}:${gid:32}"
                          - expect_oob: {hex: "${?qpn:8}"}
                          - pair: {ah_attr: SERVER, dest_qp_num: "${qpn}", sq_psn: 0xfffffe, rq_psn: 0}
                          - send: {size: 8KiB}
                          - expect_send_wc
                        """,
                        "faults: [{corrupt: {op: send, psn: 4, nth: 2}}]",
                        "expect: {wire: [{from: SERVER, op: nak, psn: 1}, {from: SERVER, op: nak, psn: 4}]}"));
    }

    @Test
    void garbageOnOtherTcpConnectionsDoesNoHarm() throws Exception {
        CompletableFuture<Result> server = Loopback.serve(net.read(IWARP, "SERVER", TAKES_HELLO));
        try (Socket silent = new Socket(net.server, net.port);
                Socket web = new Socket(net.server, net.port);
                Socket resets = new Socket(net.server, net.port)) {
            silent.getOutputStream().write(REQUEST.slice(0, 9).toArray());
            resets.setSoLinger(true, 0);
            resets.close();
            web.getOutputStream().write("GET /index.html HTTP/1.1\r\n\r\n".getBytes(UTF_8));
            assertThatThrownBy(() -> web.getInputStream().read()).isInstanceOf(SocketException.class);

            assertThat(Loopback.run(net.read(IWARP, "CLIENT", SAYS_HELLO)).failure())
                    .isEmpty();
            assertThat(server.join().failure()).isEmpty();
        }
    }

    @Test
    void garbageDatagramsDoNoHarm() throws Exception {
        CompletableFuture<Result> server = Loopback.serve(
                net.read(ROCE, "SERVER", TAKES_HELLO, "expect: {metrics: {'qpsim.drops{reason=bad_frame}': 100}}"));
        try (DatagramSocket noise = new DatagramSocket(0, InetAddress.getByName(net.client))) {
            Random random = new Random(1);
            for (int size = 0; size < 100; size++) {
                byte[] bytes = new byte[size];
                random.nextBytes(bytes);
                noise.send(new DatagramPacket(bytes, size, new InetSocketAddress(net.server, 4791)));
            }
        }
        assertThat(Loopback.run(net.read(ROCE, "CLIENT", SAYS_HELLO)).failure()).isEmpty();
        assertThat(server.join().failure()).isEmpty();
    }

    @Test
    void noiseForAQpDoesNotKeepAFinishedRunAlive() throws IOException {
        byte[] sendToItsQp = Bytes.hex("0400ffff 00000011 00000000 00000000").toArray();
        DatagramPacket packet =
                new DatagramPacket(sendToItsQp, sendToItsQp.length, new InetSocketAddress(net.server, 4791));
        try (DatagramSocket noise = new DatagramSocket(0, InetAddress.getByName(net.client))) {
            CompletableFuture<Result> run = Loopback.start(
                    net.read(
                            ROCE,
                            "SERVER",
                            "steps: [{pair: {ah_attr: CLIENT, dest_qp_num: 5, rq_psn: 0}}, {sleep: 100ms}]",
                            "time_limit: 5s",
                            "expect: {metrics: {'qpsim.drops{reason=bad_frame}': {min: 1}}}"),
                    event -> {});
            while (run.copy().completeOnTimeout(null, 5, TimeUnit.MILLISECONDS).join() == null) {
                noise.send(packet);
            }
            assertThat(run.join().failure()).isEmpty();
        }
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "steps: [{listen: {port: PORT}}]",
                "steps: [{oob_listen: PORT}]",
                "raw: true\nsteps: [{tcp_listen: {port: PORT}}]"
            })
    void aTcpPortInUseIsNamed(String steps) throws IOException {
        try (ServerSocket taken = listen()) {
            assertThat(failureOf(net.read(IWARP, "SERVER", steps)))
                    .contains("EADDRINUSE", net.server + ":" + taken.getLocalPort());
        }
    }

    @Test
    void theRocePortInUseIsNamed() throws IOException {
        try (DatagramSocket taken = new DatagramSocket(4791, InetAddress.getByName(net.server))) {
            assertThat(failureOf(net.read(ROCE, "SERVER", TAKES_HELLO)))
                    .contains(":4: ", "EADDRINUSE", net.server + ":" + taken.getLocalPort());
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"connect", "oob_connect"})
    void aRefusedConnectionIsNamed(String step) throws IOException {
        assertThat(failureOf(net.read(IWARP, "CLIENT", "steps: [{" + step + ": {to: SERVER, port: PORT}}]")))
                .contains(":5: ", "ECONNREFUSED", net.server + ":" + net.port);
    }

    @ParameterizedTest
    @EnumSource(names = {"IWARP", "ROCE"})
    void aSilentPeerIsNamedAtTheTimeLimit(Transport transport) throws IOException {
        try (ServerSocket silent = listen()) {
            assertThat(failureOf(net.read(transport, "CLIENT", SAYS_HELLO, "time_limit: 700ms")))
                    .contains(
                            "the time limit of 700ms ran out",
                            "waits for the answer to its connect",
                            "the peer " + silent.getInetAddress().getHostAddress() + " has sent nothing");
        }
    }

    @Test
    void anotherThreadCanStopARunThatWaits() throws IOException {
        Result result = Runner.run(
                net.read(IWARP, "SERVER", TAKES_HELLO),
                1,
                false,
                simulation -> simulation.observe(event -> {
                    if (event.detail() instanceof HostEvent.Posted) {
                        new Thread(simulation::stop).start();
                    }
                }));
        assertThat(result.failure().orElseThrow().message()).startsWith("the run was interrupted");
    }

    /** The FPDU and its CRC are those of RFC 5044 figure 5, which opens with a marker. */
    @Test
    void javaCodeTakesTheRfcsFpduFromAPlainSocket() throws IOException {
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        Capture capture = new Capture(file, IWARP);
        try (Simulation simulation = Simulation.builder().live(true).build()) {
            simulation.observe(capture);
            Host host = simulation.addHost(
                    "host",
                    Ipv4Address.parse(net.server).orElseThrow(),
                    Settings.defaults().defaultProfile().with(Map.of("mpa.markers", "true")));
            Listener listener = host.listen(net.port, 0);
            host.await(listener.opened());
            QueuePair qp = host.createQp("qp");
            qp.post(Work.recv(64));
            try (Socket peer = new Socket(net.server, net.port)) {
                peer.getOutputStream().write(REQUEST.toArray());
                host.await(listener.awaitCmEvent().request().orElseThrow().accept(qp, ConnectOptions.DEFAULTS));
                peer.getOutputStream()
                        .write(Bytes.hex("00000000 002a 4143 00000000 00000000 00000001 00000000" + "00".repeat(24)
                                        + "52239983")
                                .toArray());
                WorkCompletion received = host.await("a Send", qp.recvCq()::poll);
                assertThat(received.status()).isEqualTo(WcStatus.SUCCESS);
                assertThat(received.byteLen()).isEqualTo(24);
                simulation.finish();
                assertThat(peer.getInputStream().readNBytes(16)).asString(UTF_8).isEqualTo("MPA ID Rep Frame");
            }
        }
        capture.finish();
        assertThat(file.toString(ISO_8859_1)).contains("TCP headers are made up");
    }

    @Test
    void javaCodeIsRefusedWhatCannotBeLive() {
        assertThatThrownBy(Simulation.builder().live(true).transport(Transport.IB)::build)
                .hasMessageContaining("ib cannot run live");
        try (Simulation simulation = Simulation.builder().live(true).build()) {
            assertThat(simulation.host("host").address()).hasToString("127.0.0.1");
            assertThatThrownBy(() -> simulation.host("second")).hasMessageContaining("one host");
            assertThatThrownBy(() -> simulation.inject(new Fault.Drop(new Trigger(PacketPattern.ANY, List.of(), 1))))
                    .hasMessageContaining("Drop");
            assertThatThrownBy(() ->
                            simulation.inject(new Fault.Reset(new Trigger(PacketPattern.ANY.op(Op.SYN), List.of(), 1))))
                    .hasMessageContaining("syn");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            IWARP | steps: []                          | faults: [{drop: {op: send}}]          | :6: | 'drop'
            IWARP | steps: []                          | faults: [{duplicate: {op: send}}]     | :6: | 'duplicate'
            IWARP | steps: [{inject: {link_down: {host: host}}}] | name: n                     | :5: | 'link_down'
            IWARP | steps: []                          | faults: [{delay: {op: syn, by: 1s}}]  | :6: | 'syn'
            IWARP | steps: []                          | expect: {wire: [{op: syn_ack}]}       | :6: | 'syn_ack'
            IB    | steps: []                          | transport: ib                         | :6: | 'ib' cannot run live
            IWARP | steps: [{write: {remote: peer.buf}}] | name: n                             | :5: | another process
            ROCE  | steps: [{pair: peer}]              | name: n                               | :5: | another process
            IWARP | steps: [{await: ready}]            | name: n                               | :5: | another process
            IWARP | steps: [{connect: 192.0.2.2}]      | name: n                               | :5: | from loopback
            ROCE  | steps: [{connect: CLIENT}]         | name: n                               | :5: | own address
            IWARP | steps: []                          | '  second: {}'                        | :6: | one host
            """)
    void whatCannotBeLiveIsRefusedWithItsLine(
            Transport transport, String steps, String more, String line, String name) {
        assertThatThrownBy(() -> net.read(transport, "CLIENT", steps, more))
                .isInstanceOf(InputError.class)
                .hasMessageContainingAll(".yaml" + line, name);
    }

    private ServerSocket listen() throws IOException {
        return new ServerSocket(net.port, 1, InetAddress.getByName(net.server));
    }

    private Scenario example(Transport transport, String name) throws IOException {
        return net.read(
                transport,
                Files.readString(Fixtures.ROOT.resolve("scenarios/live/" + name + ".yaml"))
                        .replace("127.0.0.2", "SERVER")
                        .replace("127.0.0.1", "CLIENT")
                        .replace("7471", "PORT"));
    }

    private static String failureOf(Scenario scenario) {
        return Loopback.run(scenario).failure().orElseThrow().describe(scenario.file());
    }
}
