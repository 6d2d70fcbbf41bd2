package io.qpsim.scenarios.internal.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.Fixtures;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.zip.GZIPInputStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** tshark and {@code inspect} read our captures of global routes, of groups, and of the rarer CM messages. */
class RoutesAndCmTest {
    private static final String ROUTES = """
      qpsim: 1
      transport: [roce, ib]
      hosts:
        server:
          steps:
            - create_qp: {name: ud, type: ud}
            - pair: {qp: ud}
            - attach_mcast: {qp: ud, group: 239.1.2.3}
            - recv: {qp: ud, count: 2}
            - recv
            - signal: ready
            - accept
            - expect_recv_wc: {count: 3}
            - expect_cm: DISCONNECTED
        client:
          steps:
            - create_qp: {name: ud, type: ud}
            - pair: {qp: ud}
            - await: ready
            - send: {qp: ud, to: 239.1.2.3, size: 10}
            - send: {qp: ud, to: server.ud, size: 11, gid_index: 0}
            - connect: {to: server, ipv6: true, tos: 0x68}
            - send: {size: 12}
            - expect_send_wc: {count: 3}
            - disconnect
      """;

    @TempDir
    Path folder;

    @Test
    void roceGoesToAGroupAndOverIpv6() throws Exception {
        Path capture = capture(Files.writeString(folder.resolve("routes.yaml"), ROUTES), "roce");

        assertThat(story(capture))
                .contains(
                        "RoCEv2 UD, 10.0.0.2 to 239.1.2.3 QP 0xffffff",
                        "RoCEv2 UD, fe80::aff:fe00:2 to fe80::aff:fe00:1 QP 0x11",
                        "RoCEv2 RC, fd00::a00:2 QP 0x12 to fd00::a00:1 QP 0x12");
        assertThat(tshark(capture))
                .contains(
                        "Dst: 01:00:5e:01:02:03",
                        "Destination Queue Pair: 0xffffff",
                        "Src: fe80::aff:fe00:2, Dst: fe80::aff:fe00:1",
                        "Traffic Class: 0x68",
                        "IP CM Destination IP: fd00::a00:1");
        assertThat(report(capture)).contains("\"destination_ip\":\"fd00::a00:1\"");
        assertThat(dataOf(folder.resolve("run.html"))).contains("\"traffic_class\":\"104\"", "\"tos\":\"0\"");
    }

    @Test
    void infinibandHasAGrhForAGroupAndWhereItIsAskedFor() throws Exception {
        Path capture = capture(Files.writeString(folder.resolve("routes.yaml"), ROUTES), "ib");

        assertThat(story(capture)).contains("InfiniBand UD, LID 2 to LID 49667 QP 0xffffff");
        assertThat(tshark(capture))
                .contains(
                        "Destination GID: ff12:401b:ffff:1::f01:203",
                        "Destination GID: fe80::200:0:a00:1",
                        "Hop Limit: 64");
        assertThat(report(capture))
                .contains("\"dgid\":\"ff12:401b:ffff:0001:0000:0000:0f01:0203\"", "\"hop_limit\":\"64\"");
    }

    @Test
    void anMraIsPartOfItsConnection() throws Exception {
        Path capture = capture(compared("mra"), "roce");

        assertThat(story(capture))
                .containsSubsequence(
                        "frame 2: 10.0.0.2 sends REQ again",
                        "frame 3: 10.0.0.1 sends MRA: asks for 68.719476736s to answer",
                        "1 connection");
        assertThat(tshark(capture)).contains("CM MsgRcptAck");
        assertThat(report(capture)).contains("\"service_timeout\":\"24\"");
    }

    @Test
    void theDreqAfterAStaleRejectionIsForTheEarlierConnection() throws Exception {
        Path capture = capture(compared("stale-connection"), "roce");

        assertThat(story(capture))
                .containsSubsequence(
                        "end: none was seen before frame 4 named QP 0x11 again",
                        "frame 5: 10.0.0.1 sends REJ: reason 10, the connection is stale",
                        "frame 6: 10.0.0.1 sends DREQ, for the QP's earlier connection",
                        "frame 7: 10.0.0.2 sends DREP, for the QP's earlier connection",
                        "end: rejected by 10.0.0.1 in frame 5");
        assertThat(tshark(capture)).contains("Reason: 0x000a");
    }

    @Test
    void aResolutionIsOneStory() throws Exception {
        Path capture = capture(compared("sidr"), "roce");

        assertThat(story(capture)).contains("""
                        RoCEv2 UD, 10.0.0.2 QP 0x1 to 10.0.0.1 QP 0x1
                          frame 1: 10.0.0.2 sends SIDR_REQ: port 7471 of 10.0.0.1, from port 32768 of 10.0.0.2
                          frame 2: 10.0.0.1 sends SIDR_REP: QP 0x11, Q_Key 0x1234567
                        """);
        assertThat(tshark(capture)).containsSubsequence("CM ServiceIDResReq ", "CM ServiceIDResReqResp");
        assertThat(report(capture)).contains("\"request_id\":", "\"source_port\":\"32768\"", "\"q_key\":\"0x1234567\"");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
    rxe-rping-ipv6 | RoCEv2 RC, fd00::3 QP 0x11 to fd00::2 QP 0x11
    rxe-udaddy     | SIDR_REQ: port 7174 of 192.0.2.2, from port 36008 of 192.0.2.3
    rxe-udaddy     | SIDR_REP: QP 0x12, Q_Key 0x1234567
    rxe-mckey      | RoCEv2 UD, 192.0.2.2 to 239.1.2.3 QP 0xffffff
    """)
    void linuxsOwnPacketsHaveNoError(String capture, String line) {
        Invocation inspection =
                Invocation.of("inspect", Fixtures.ROOT.resolve("linux-peer/captures/" + capture + ".pcap"), "--strict");

        assertThat(inspection.status()).as(inspection.out()).isZero();
        assertThat(inspection.out()).contains(line);
    }

    private static Path compared(String name) {
        return Fixtures.ROOT.resolve("scenarios/interop/compared/rxe/" + name + ".yaml");
    }

    private Path capture(Path scenario, String transport) {
        Path capture = folder.resolve("run.pcapng");
        Invocation run = Invocation.of(
                "run", scenario, "--transport", transport, "--pcap", capture, "--report", folder.resolve("run.html"));
        assertThat(run.status()).as(run.out() + run.err()).isZero();
        return capture;
    }

    private static String story(Path capture) {
        Invocation inspection = Invocation.of("inspect", capture, "--strict");
        assertThat(inspection.status()).as(inspection.out()).isZero();
        assertThat(inspection.out()).contains(" 0 errors, 0 notes");
        return inspection.out();
    }

    private String report(Path capture) throws IOException {
        Path page = folder.resolve("capture.html");
        assertThat(Invocation.of("inspect", capture, "--report", page).status()).isZero();
        return dataOf(page);
    }

    private static String dataOf(Path page) throws IOException {
        StringBuilder json = new StringBuilder();
        Matcher block = Pattern.compile("application/gzip\">([^<]+)</script>").matcher(Files.readString(page));
        while (block.find()) {
            try (InputStream in = new GZIPInputStream(
                    new ByteArrayInputStream(Base64.getDecoder().decode(block.group(1))))) {
                json.append(new String(in.readAllBytes(), UTF_8));
            }
        }
        return json.toString().replaceAll("\"name\":(\"\\w+\"),\"value\":", "$1:");
    }

    /** RoCEv2 has no UDP checksum over IPv6 either, as RFC 6935 allows. */
    private static String tshark(Path capture) throws IOException, InterruptedException {
        Fixtures.requireProgram("tshark");
        String text = Fixtures.output(List.of(
                "tshark",
                "-n",
                "-V",
                "-r",
                capture.toString(),
                "-o",
                "udp.ignore_ipv6_zero_checksum:TRUE",
                "--disable-protocol",
                "rpcordma"));
        assertThat(text).doesNotContain("Malformed", "Expert Info (Error", "Expert Info (Warning");
        return text;
    }
}
