package io.qpsim.scenarios.internal.report;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.codes.Transport;
import io.qpsim.config.Settings;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.run.Runner;
import io.qpsim.scenarios.internal.run.Scenario;
import io.qpsim.streams.internal.codec.iwarp.DdpSegment;
import io.qpsim.streams.internal.inspect.Inspection;
import io.qpsim.streams.internal.inspect.capture.CaptureReader;
import io.qpsim.trace.Event;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Capture;
import io.qpsim.wire.WireEvent;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.EnumSource;

class DissectorTest {
    @ParameterizedTest
    @CsvSource({
        "IWARP, seq=tcp.seq_raw ulpdu_length=iwarp_mpa.ulpdulength msn=iwarp_ddp.msn",
        "ROCE, psn=infiniband.bth.psn dest_qp=infiniband.bth.destqp r_key=infiniband.reth.r_key",
        "IB, dlid=infiniband.lrh.dlid pkt_len=infiniband.lrh.pktlen msn=infiniband.aeth.msn"
    })
    void theFieldsAreThoseThatTsharkReads(Transport transport, String pairs, @TempDir Path folder) throws Exception {
        Fixtures.requireProgram("tshark");
        Scenario scenario = badWrite(transport);
        RunRecorder recorder = new RunRecorder(scenario);
        Path file = folder.resolve("run.pcapng");
        try (OutputStream out = Files.newOutputStream(file)) {
            Capture capture = new Capture(out, transport);
            run(scenario, capture.andThen(recorder));
            capture.finish();
        }
        List<String[]> names =
                Stream.of(pairs.split(" ")).map(pair -> pair.split("=")).toList();
        List<String> command =
                new ArrayList<>(List.of("tshark", "-n", "-r", file.toString(), "-T", "fields", "-E", "occurrence=f"));
        names.forEach(pair -> command.addAll(List.of("-e", pair[1])));

        List<List<Long>> theirs = Fixtures.output(command)
                .lines()
                .map(line -> Stream.of(line.split("\t", -1))
                        .map(DissectorTest::number)
                        .toList())
                .toList();
        List<List<Long>> ours = recorder.finish().rows().stream()
                .filter(row -> row.to() != null)
                .map(row ->
                        names.stream().map(pair -> number(field(row, pair[0]))).toList())
                .toList();

        assertThat(ours).isEqualTo(theirs).anyMatch(values -> !values.contains(-1L));
    }

    @ParameterizedTest
    @EnumSource(Transport.class)
    void aFieldsBytesHoldItsValue(Transport transport) {
        Scenario scenario = badWrite(transport);
        RunRecorder recorder = new RunRecorder(scenario);
        run(scenario, recorder);
        List<String> checked = new ArrayList<>();

        for (Row row : recorder.finish().rows()) {
            if (row.dissection() == null) {
                continue;
            }
            Bytes bytes = row.dissection().bytes().padded();
            row.dissection()
                    .sections()
                    .forEach(section -> section.fields().forEach((name, value) -> {
                        assertThat(value.offset())
                                .as(name)
                                .isBetween(section.offset(), section.offset() + section.length() - value.length());
                        // A field of fewer than 32 bits may share its bytes with another.
                        if ((value.length() == 4 || value.length() == 8)
                                && value.text().matches("0x\\p{XDigit}+")) {
                            assertThat(bytes.slice(value.offset(), value.length())
                                            .toHex())
                                    .as(name)
                                    .matches("0*" + value.text().substring(2));
                            checked.add(name);
                        }
                    }));
        }

        assertThat(checked).contains(transport == Transport.IWARP ? "stag" : "r_key");
    }

    @ParameterizedTest
    @EnumSource(Transport.class)
    void sectionsStayInsideDamagedBytes(Transport transport) {
        List<WireEvent.Sent> packets = new ArrayList<>();
        run(badWrite(transport), event -> {
            if (event.detail() instanceof WireEvent.Sent sent) {
                packets.add(sent);
            }
        });
        Random random = new Random(1);
        for (int i = 0; i < 5000; i++) {
            WireEvent.Sent sent = packets.get(random.nextInt(packets.size()));
            int length = sent.frame().length();
            byte[] damaged = sent.frame()
                    .slice(0, random.nextBoolean() ? length : 1 + random.nextInt(length))
                    .toArray();
            damaged[random.nextInt(Math.min(80, damaged.length))] = (byte) random.nextInt();
            Bytes bytes = Bytes.wrap(damaged);

            Stream.of(
                            Dissector.ofFrame(bytes, sent.packet(), transport == Transport.IB),
                            Dissector.ofInfiniband(bytes, random.nextBoolean()),
                            Dissector.ofFpdu(bytes, new DdpSegment(bytes.from(Math.min(6, bytes.length())))),
                            Dissector.ofStartup(bytes))
                    .flatMap(dissection -> dissection.sections().stream())
                    .forEach(section -> assertThat(section.offset() + section.length())
                            .isBetween(section.offset(), damaged.length));
        }
    }

    @Test
    void aMirroredPacketShowsItsTunnelAndThenItsOwnHeaders() throws IOException {
        CaptureRecorder recorder = new CaptureRecorder();
        try (InputStream in = Files.newInputStream(Fixtures.shared("acceptance/honest/mixed-erspan.pcap"))) {
            Inspection.of(CaptureReader.open(CaptureReader.peekable(in)).orElseThrow(), recorder);
        }
        Row write = recorder.finish().rows().stream()
                .filter(row -> row.about().startsWith("frame 71,"))
                .findFirst()
                .orElseThrow();

        assertThat(write.dissection().sections())
                .map(Dissection.Section::name)
                .containsExactly("ERSPAN II", "BTH", "RETH", "Payload");
        assertThat(Stream.of("source", "session", "psn").map(name -> field(write, name)))
                .containsExactly("198.51.100.1", "1", "13078787");
        assertThat(write.lane()).isEqualTo("192.0.2.2 in ERSPAN II session 1");
    }

    private static Scenario badWrite(Transport transport) {
        Settings settings = Settings.defaults();
        return new ScenarioReader(settings, settings.defaultProfile(), List.of(transport))
                .read(Fixtures.example("bad-write"))
                .get(0);
    }

    private static void run(Scenario scenario, Consumer<Event> observer) {
        Runner.run(scenario, 1, false, simulation -> simulation.observe(observer));
    }

    private static String field(Row row, String name) {
        return row.dissection().sections().stream()
                .filter(section -> section.fields().containsKey(name))
                .map(section -> section.fields().get(name).text())
                .findFirst()
                .orElse("");
    }

    private static long number(String text) {
        return text.isEmpty() ? -1 : Long.decode(text);
    }
}
