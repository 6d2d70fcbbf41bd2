package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.fasterxml.jackson.databind.JsonNode;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.networknt.schema.Schema;
import com.networknt.schema.SchemaLocation;
import com.networknt.schema.SchemaRegistry;
import com.networknt.schema.SpecificationVersion;
import io.qpsim.config.Settings;
import io.qpsim.scenarios.Fixtures;
import io.qpsim.scenarios.internal.format.ScenarioFiles;
import io.qpsim.scenarios.internal.format.ScenarioReader;
import io.qpsim.scenarios.internal.yaml.InputError;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import org.snakeyaml.engine.v2.schema.CoreSchema;

/** {@code qpsim schema}, as judged by a validator that we did not write. */
class SchemaTest {
    private static final SchemaRegistry REGISTRY = SchemaRegistry.withDefaultDialect(SpecificationVersion.DRAFT_7);
    private static final Invocation PRINTED = Invocation.of("schema");
    private static final Schema SCHEMA = REGISTRY.getSchema(PRINTED.out());
    private static final ObjectMapper JSON = new ObjectMapper();
    private static final ScenarioReader READER = new ScenarioReader(Settings.defaults());

    @TempDir
    Path folder;

    @Test
    void itIsValidDraft7() throws IOException {
        // The validator has the meta-schema in its jar.
        Schema meta = REGISTRY.getSchema(
                SchemaLocation.of(PRINTED.json().get("$schema").asText()));

        assertThat(meta.validate(PRINTED.json())).isEmpty();
    }

    @Test
    void theBundledScenariosFit() throws IOException {
        List<Path> files;
        try (Stream<Path> folders = Files.list(Fixtures.ROOT.resolve("scenarios"))) {
            files = folders.filter(path -> Files.isDirectory(path) && !path.endsWith("target") && !path.endsWith("src"))
                    .flatMap(path -> ScenarioFiles.under(path).stream())
                    .toList();
        }
        assertAllFit(files);
    }

    @Test
    void theAcceptanceScenariosFit() throws IOException {
        for (String area : List.of("iwarp", "ib", "faults", "explore", "load")) {
            assertAllFit(ScenarioFiles.under(Fixtures.shared("acceptance/" + area)));
        }
    }

    @Test
    void aReproducerFits() throws IOException {
        Path race = Fixtures.shared("acceptance/explore/late-receive.yaml");
        Invocation explore = Invocation.of("explore", race, "--chaos", "--runs", 50, "--out", folder);

        assertThat(explore.status()).isEqualTo(1);
        assertAllFit(ScenarioFiles.under(folder));
    }

    @Test
    void everyStepIsDescribedAndMayStandAloneUnlessItHasARequiredKey() throws IOException {
        JsonNode steps = PRINTED.json().at("/definitions/step/properties");
        assertThat(steps.size()).isGreaterThan(50);
        for (Map.Entry<String, JsonNode> step : steps.properties()) {
            assertThat(step.getValue().path("description").asText())
                    .as(step.getKey())
                    .endsWith(".");
            String scenario = withStep(step.getKey());
            if (!complaints(scenario).isEmpty()) {
                assertThatThrownBy(() -> read(scenario), step.getKey()).isInstanceOf(InputError.class);
            }
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      recv                                            | rcev
      RECV                                            | RCEV
      recv: {size: 4 KB}                              | recv: {sise: 4 KB}
      Recv: {SIZE: 0x10}                              | recv: {size: 4 KBB}
      send: {signaled: Off}                           | send: {signaled: flase}
      send: {count: 1_000, fence: 1}                  | send: {count: many}
      send: {hex: "00 ff:1A"}                         | send: {hex: "00 fg"}
      send: {data: 12}                                | send: {data: [a, b]}
      sleep: 1.5 ms                                   | sleep: 1.5 mss
      sleep: 0                                        | sleep: 10
      sleep: {FOR: 0us..20 US}                        | sleep: {}
      signal: go                                      | signal
      {recv: ~, only: IWARP}                          | {recv: ~, only: iwrap}
      recv: {only: [roce, ib]}                        | {recv: ~, send: ~}
      expect_send_wc: ibv_wc_success                  | expect_send_wc: ibv_wc_succes
      expect_send_wc: {status: [SUCCESS, any]}        | expect_send_wc: {status: [SUCCESS, FLUSHED]}
      expect_qp: {terminate_sent: [none, 1/2/05]}     | expect_qp: {terminate_sent: 1/2}
      listen: {errno: [-EINVAL, 22]}                  | listen: {errno: EINVALID}
      reg_mr: {name: m, size: 1, access: mw_bind}     | reg_mr: {name: m, size: 1, access: [remote_wirte]}
      reg_mr: {NAME: m, size: 1}                      | reg_mr: {size: 1}
      connect: {to: a, expect: rejected}              | connect: {to: a, expect: {evnt: REJECTED}}
      repeat: {times: 2, steps: recv}                 | repeat: {times: 2, steps: [rcev]}
      repeat: {times: 2, steps: [sleep: "${i}us"]}    | repeat: {steps: [recv]}
      parallel: [[recv], send]                        | parallel: {send: ~}
      inject: {drop: {op: [send, WRITE], last: yes}}  | inject: {drop: {op: sned}}
      inject: {rewrite: {set: {msn: 5}}}              | inject: {rewrite: {set: {last: 5}}}
      inject: {crash: {host: a, at: now}}             | inject: {crash: {at: now}}
      """)
    void itAgreesWithTheParserOnAStep(String right, String wrong) throws IOException {
        assertAgreement(withStep(right), withStep(wrong));
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      hosts: {a: ~}, Transport: RoCE                  | hosts: {a: ~}, transprt: roce
      HOSTS: {a: ~}                                   | name: no hosts
      hosts: {a: {raw: yes}}                          | hosts: {a: {step: []}}
      hosts: {a: {device: {mpa.crc: false}}}          | hosts: {a: {device: {mpa: {src: false}}}}
      hosts: {a: ~}, link: {rate: 10 Gbit/s}          | hosts: {a: ~}, link: {rate: fast}
      hosts: {a: ~}, faults: [drop]                   | hosts: {a: ~}, faults: [delay]
      hosts: {a: ~}, expect: {wire: {count: {min: 1}}} | hosts: {a: ~}, expect: {wire: {count: {least: 1}}}
      hosts: {a: ~}, expect: {metrics: {"qpsim_drops_total{reason=fault}": 1}} | hosts: {a: ~}, expect: {metrics: {qpsim.dorps: 1}}
      """)
    void itAgreesWithTheParserOnTheTopLevel(String right, String wrong) throws IOException {
        assertAgreement("{qpsim: 1, " + right + "}", "{qpsim: 1, " + wrong + "}");
    }

    private void assertAgreement(String right, String wrong) throws IOException {
        read(right);
        assertThat(complaints(right)).isEmpty();
        assertThatThrownBy(() -> read(wrong)).isInstanceOf(InputError.class);
        assertThat(complaints(wrong)).isNotEmpty();
    }

    private static void assertAllFit(List<Path> files) throws IOException {
        assertThat(files).isNotEmpty();
        for (Path file : files) {
            assertThat(complaints(Files.readString(file))).as("%s", file).isEmpty();
        }
    }

    /** The text is read as an editor reads it: as YAML 1.2, with its aliases expanded. */
    private static List<?> complaints(String yaml) {
        Load load = new Load(LoadSettings.builder().setSchema(new CoreSchema()).build());
        JsonNode tree = JSON.valueToTree(load.loadFromString(yaml));
        return SCHEMA.validate(tree);
    }

    private void read(String scenario) throws IOException {
        READER.read(Files.writeString(folder.resolve("scenario.yaml"), scenario));
    }

    private static String withStep(String step) {
        return "qpsim: 1\nhosts:\n  a:\n    steps:\n      - " + step + "\n";
    }
}
