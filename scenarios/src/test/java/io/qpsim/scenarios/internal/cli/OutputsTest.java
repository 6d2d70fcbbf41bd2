package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import javax.xml.parsers.DocumentBuilderFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.w3c.dom.Element;

class OutputsTest {
    @TempDir
    Path folder;

    @Test
    void anOutputNeverReplacesAFileThatAScenarioNames() throws IOException {
        Path settings = Files.writeString(folder.resolve("own.conf"), "# mine\n");
        Path scenario = Files.writeString(folder.resolve("own.yaml"), "{qpsim: 1, config: own.conf, hosts: {a: {}}}");

        Invocation run = Invocation.of("run", scenario, "--report", settings);

        assertThat(run.err()).contains("also an input");
        assertThat(settings).hasContent("# mine");
    }

    @Test
    void jsonListsEachTerminateWithItsBytes() throws IOException {
        JsonNode terminate = Invocation.of("run", Fixtures.example("raw-peer"), "--json")
                .json()
                .get("terminates")
                .get(0);
        assertThat(terminate.toString()).isEqualTo("""
        {"from":"server","cause":"1/2/01","hdrct":"MD","payload":"1201c0000017414300000000000000090000000100000000"}""");
    }

    @Test
    void usersTextStaysTextInJunitXml() throws Exception {
        Path file = Files.writeString(
                folder.resolve("odd.yaml"),
                "{qpsim: 1, name: \"<a href='x'>&\\x01\", hosts: {\"]]>\": {steps: [expect_cm]}}}");
        Invocation.of("run", file, Fixtures.example("hello"), "--junit", folder.resolve("out.xml"));
        Element suite = DocumentBuilderFactory.newInstance()
                .newDocumentBuilder()
                .parse(folder.resolve("out.xml").toFile())
                .getDocumentElement();
        assertThat(List.of(suite.getAttribute("tests"), suite.getAttribute("failures")))
                .containsExactly("2", "1");
        assertThat(((Element) suite.getElementsByTagName("testcase").item(0)).getAttribute("name"))
                .startsWith("<a href='x'>&");
        assertThat(suite.getElementsByTagName("failure").item(0).getTextContent())
                .contains("stuck on ]]>");
    }

    @Test
    void metersAreWrittenAsPrometheusText() throws IOException {
        long packets = Invocation.of(
                        "run", Fixtures.example("bad-write"), "--json", "--metrics", folder.resolve("out.prom"))
                .json()
                .get("packets")
                .asLong();
        assertThat(Files.readAllLines(folder.resolve("out.prom")))
                .contains(
                        "qpsim_packets_total " + packets + ".0",
                        "qpsim_terminates_total{cause=\"1/1/01\"} 1.0",
                        "qpsim_completions_total{status=\"WR_FLUSH_ERR\"} 1.0",
                        "qpsim_tids{kind=\"hwtid\"} 0.0");
    }

    @Test
    void eachOfSeveralRunsGetsItsOwnCapture() {
        Invocation.of(
                "run",
                Fixtures.example("hello"),
                Fixtures.example("hello"),
                Fixtures.example("raw-peer"),
                "--pcap",
                folder.resolve("out.pcapng"));
        assertThat(folder.toFile().list())
                .containsExactlyInAnyOrder(
                        "out-hello-iwarp.pcapng", "out-hello-iwarp-2.pcapng", "out-raw-peer-iwarp.pcapng");
    }

    @Test
    void badInputLeavesAnEarlierOutputAlone() throws IOException {
        Path earlier = Files.writeString(folder.resolve("out.xml"), "earlier");
        assertThat(Invocation.of("run", folder.resolve("none.yaml"), "--junit", earlier)
                        .status())
                .isEqualTo(2);
        assertThat(earlier).hasContent("earlier");
    }

    @Test
    void anOutputNeverReplacesAnInput() throws IOException {
        Path scenario = Files.copy(Fixtures.example("hello"), folder.resolve("hello.yaml"));
        assertThat(Invocation.of("run", scenario, "--pcap", scenario).status()).isEqualTo(2);
        assertThat(scenario).hasSameTextualContentAs(Fixtures.example("hello"));
    }

    @Test
    void aProfileFromAUsersFileTakesEffect() throws IOException {
        Path config = Files.writeString(
                folder.resolve("my.conf"), "qpsim.profiles.terse { extends = standard, terminate.headers = none }");
        JsonNode result = Invocation.of(
                        "run", Fixtures.example("raw-peer"), "--json", "--config", config, "--profile", "terse")
                .json();
        assertThat(result.get("terminates").get(0).get("payload").asText()).isEqualTo("12010000");
    }
}
