package io.qpsim.scenarios.programs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import io.qpsim.scenarios.internal.cli.Invocation;
import io.qpsim.trace.Event;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.Host;
import io.qpsim.verbs.HostEvent;
import io.qpsim.verbs.MemoryRegion;
import io.qpsim.verbs.RecvRequest;
import io.qpsim.verbs.Simulation;
import io.qpsim.wire.Bytes;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Findings of steps and of Java code. Those of programs are in {@link AccidentsTest}. */
class FindingsTest {
    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            recv: {local: buf+32, size: 32} |
            recv: {local: buf+16, size: 32} | overlapping_buffers
            dereg_mr: buf                   | buffer_in_use
            """)
    void aScenarioFailsForOneOnlyIfItIsStrict(String step, String kind) throws IOException {
        Path file = Files.writeString(
                folder.resolve("a.yaml"),
                "qpsim: 1\nhosts:\n  alone:\n    steps:\n      - reg_mr: {name: buf, size: 64}\n      - recv: {local: buf, size: 32}\n      - "
                        + step + "\n");
        Invocation lenient = Invocation.of("run", "--json", file);
        assertThat(lenient.status()).isZero();
        assertThat(lenient.json().get("findings").findValuesAsText("kind"))
                .containsExactlyElementsOf(Stream.ofNullable(kind).toList());
        assertThat(Invocation.of("run", "--strict", file).status()).isEqualTo(kind == null ? 0 : 1);

        JsonNode finds = Invocation.of(
                        "explore", "--strict", "--json", "--runs", 2, "--out", folder.resolve("finds"), file)
                .json()
                .get("failures");
        assertThat(finds)
                .hasSize(kind == null ? 0 : 1)
                .allSatisfy(find -> assertThat(
                                Invocation.of("run", find.get("reproducer").asText())
                                        .out())
                        .contains("the run is strict"));
    }

    @Test
    void aJavaTestCanAskToFail() {
        try (Simulation simulation = Simulation.builder().build()) {
            simulation.failOnFindings();
            Host host = simulation.host("alone");
            MemoryRegion region = host.register(64, Access.LOCAL_WRITE);
            host.createQp("qp").post(new RecvRequest(1, List.of(region.sge(0, 64))));
            region.write(8, Bytes.utf8("mine"));

            assertThat(simulation.findings())
                    .singleElement()
                    .extracting(Event::detail)
                    .isInstanceOf(HostEvent.BufferInUse.class);
            assertThatThrownBy(simulation::finish).hasMessageContaining("a finding at", "store of 4 bytes");
        }
    }
}
