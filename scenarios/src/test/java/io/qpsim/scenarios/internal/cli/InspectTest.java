package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.databind.JsonNode;
import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectTest {
    @TempDir
    Path folder;

    @Test
    void theExampleOfTheDocsPrintsWhatTheySay() throws IOException {
        String[] blocks = Files.readString(Fixtures.ROOT.resolve("docs/packet-scripts.md"))
                .split("```\\w*\n", -1);
        Path file = Files.writeString(folder.resolve("write.pkt"), blocks[1]);
        Invocation inspect = Invocation.of("inspect", file);

        assertThat("$ ./qpsim inspect write.pkt\n" + inspect.out().replace(file.toString(), "write.pkt"))
                .isEqualToNormalizingNewlines(blocks[3]);
        assertThat(inspect.status()).isEqualTo(1);
    }

    @Test
    void notesAloneDoNotFail() throws IOException {
        Invocation inspect = Invocation.of("inspect", script("LRH\nBTH(A=1)\nDETH\n.\n.\n"));

        assertThat(inspect.out()).contains("note: AckReq", "note: line 5: a '.'", "1 packet, 0 errors, 2 notes");
        assertThat(inspect.status()).isZero();
    }

    @Test
    void hexIsOnePacketALineAndNothingElse() throws IOException {
        Invocation inspect = Invocation.of("inspect", "--hex", script("LRH\nBTH(OpCode=4)\nAB\n.\nLRH(LNH=0)\n"));

        assertThat(inspect.out().lines())
                .containsExactly("0002000200070001043080010080ffff00000000ab000000", "0000000200030001");
        assertThat(inspect.err()).contains("2 packets, 1 error, 0 notes");
        assertThat(inspect.status()).isEqualTo(1);
    }

    @Test
    void jsonIsOneLineWithTheFindings() throws IOException {
        Invocation inspect = Invocation.of("inspect", "--json", Fixtures.shared("packet-scripts/xrc_send"));
        JsonNode finding = inspect.json().get("findings").get(0);

        assertThat(inspect.out()).hasLineCount(1);
        assertThat(inspect.json().get("format").textValue()).isEqualTo("hfi1");
        assertThat(inspect.json().get("packets").intValue()).isEqualTo(23);
        assertThat(finding.toString())
                .startsWith("{\"packet\":1,\"rule\":\"PKT-3\",\"severity\":\"error\",\"message\":\"a First");
        assertThat(inspect.status()).isEqualTo(1);
    }

    @Test
    void aFileThatOpensLikePcapngIsAScript() throws IOException {
        assertThat(Invocation.of("inspect", script("\n\r\r\n# only a comment, and a long one\n"))
                        .out())
                .contains("0 packets, 0 errors");
    }

    @Test
    void badInputIsRefusedWithItsPlace() throws IOException {
        Path file = script("LRH\nBTH(Op=4)\n");

        assertRefused(file + ":2:5: BTH has no field 'Op'", file);
        assertRefused("no such file", folder.resolve("missing"));
        assertRefused("cannot read the file", folder);
        assertRefused("--hex and --json do not go together", "--hex", "--json", file);
    }

    private Path script(String text) throws IOException {
        return Files.writeString(folder.resolve("script"), text);
    }

    private static void assertRefused(String message, Object... args) {
        Invocation inspect = Invocation.of(
                Stream.concat(Stream.of("inspect"), Stream.of(args)).toArray());

        assertThat(inspect.err()).contains(message);
        assertThat(inspect.out()).isEmpty();
        assertThat(inspect.status()).isEqualTo(2);
    }
}
