package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.config.Settings;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.UnaryOperator;
import java.util.stream.Stream;
import org.junit.jupiter.api.Named;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/** Every kind of file that people write means the same however their editor saves it. */
class SavedFilesTest {
    private static final Map<String, String> FILES =
            Map.of("scenario.yaml", """
        qpsim: 1
        transport: ib
        hosts:
          server:
            profile: mine
            steps:
              - create_qp: {type: ud}
              - pair
              - recv
              - signal: ready
              - expect_recv_wc:
                  data: abcd
          peer:
            raw: true
            steps:
              - await: ready
              - play:
                  to: server.qp
                  script: send.pkt
        """, "settings.conf", """
        include "profile.conf"
        qpsim.link.latency = 7us
        """, "profile.conf", """
        # A profile of our own.
        qpsim.profiles.mine {
          transports = [ib]
          limits.sge = 2
        }
        """, "send.pkt", """
        LRH
        BTH(OpCode=0x64, P_Key=0xFFFF)  # UD Send Only
        DETH(Q_key=0x11111111)
        61 62 63 64
        .
        """);

    @TempDir
    Path folder;

    static Stream<Named<UnaryOperator<String>>> ways() {
        return Stream.of(
                Named.of("CRLF", text -> text.replace("\n", "\r\n")),
                Named.of("a byte order mark", text -> "\uFEFF" + text),
                Named.of("trailing spaces", text -> text.replace("\n", "  \n")),
                Named.of("trailing tabs", text -> text.replace("\n", "\t\n")),
                Named.of("no final newline", String::stripTrailing),
                Named.of("blank lines", text -> "\n" + text.replace("\n", "\n\n")),
                Named.of("several at once", text -> "\uFEFF" + text.strip().replace("\n", " \t\r\n")));
    }

    @ParameterizedTest
    @MethodSource("ways")
    void theResultIsThatOfCleanFiles(UnaryOperator<String> saved) throws IOException {
        Invocation clean = run(UnaryOperator.identity());

        assertThat(clean.status()).as(clean.out() + clean.err()).isZero();
        assertThat(run(saved)).isEqualTo(clean);
    }

    @Test
    void aScriptWithCarriageReturnsAloneIsRefusedAndNotTakenForOneComment() throws IOException {
        Invocation inspect =
                Invocation.of("inspect", Files.writeString(folder.resolve("mac.pkt"), "# one\rLRH\rBTH\r"));

        assertThat(inspect.status()).isEqualTo(2);
        assertThat(inspect.err()).contains("mac.pkt:1:6: a carriage return alone");
    }

    @Test
    void settingsWithCarriageReturnsAloneAreRead() throws IOException {
        Path file = Files.writeString(folder.resolve("mac.conf"), "# one\rqpsim.link.mtu = 1000\r");

        assertThat(Settings.load(file).link().mtu()).isEqualTo(1000);
    }

    private Invocation run(UnaryOperator<String> saved) throws IOException {
        for (Map.Entry<String, String> file : FILES.entrySet()) {
            Files.writeString(folder.resolve(file.getKey()), saved.apply(file.getValue()));
        }
        return Invocation.of(
                "run", folder.resolve("scenario.yaml"), "--config", folder.resolve("settings.conf"), "--json");
    }
}
