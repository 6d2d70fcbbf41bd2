package io.qpsim.scenarios.internal.cli;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** What all the commands share. */
class MainTest {
    @Test
    void withNoCommandItShowsTheHelp() {
        Invocation bare = Invocation.of();
        assertThat(bare).isEqualTo(Invocation.of("--help"));
        assertThat(bare.out()).contains("Commands:", "Exit status:", "Examples:");
    }

    @ParameterizedTest
    @ValueSource(strings = {"explain", "init", "completion"})
    void aCommandHasExamplesOfItsOwn(String command) {
        assertThat(Invocation.of(command, "--help").out().lines().dropWhile(line -> !line.equals("Examples:")))
                .hasSizeGreaterThan(1)
                .allMatch(line -> line.equals("Examples:") || line.contains("qpsim " + command));
    }

    @Test
    void itTellsItsVersion() {
        assertThat(Invocation.of("--version").out()).startsWith("qpsim ").hasLineCount(1);
    }

    @ParameterizedTest
    @CsvSource({"expla, explain", "run --pca, --pcap", "explain RNR_R, RNR_RETRY_EXC_ERR"})
    void bashCompletes(String typed, String word, @TempDir Path folder) throws IOException, InterruptedException {
        Fixtures.requireProgram("bash");
        Path script = Files.writeString(
                folder.resolve("completion"), Invocation.of("completion").out());
        String tab = """
                source "$1"; COMP_LINE="qpsim $2"; COMP_WORDS=($COMP_LINE); COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
                _complete_qpsim; echo "${COMPREPLY[@]}"
                """;
        assertThat(Fixtures.output(List.of("bash", "-c", tab, "bash", script.toString(), typed)))
                .isEqualToIgnoringWhitespace(word);
    }

    @Test
    void runningOutOfMemoryIsNotABugHoweverDeepItLies() {
        StringWriter err = new StringWriter();
        Throwable thrown = new IllegalStateException(new RuntimeException(new OutOfMemoryError()));
        assertThat(Main.onException(thrown, new PrintWriter(err))).isEqualTo(2);
        assertThat(err.toString())
                .contains((Runtime.getRuntime().maxMemory() >> 20) + " MiB", "JAVA_OPTS=-Xmx")
                .hasLineCount(1);
    }

    @Test
    void anyOtherExceptionIsOurBug() {
        StringWriter err = new StringWriter();
        assertThat(Main.onException(new IllegalStateException("host \033[2J"), new PrintWriter(err)))
                .isEqualTo(70);
        assertThat(err.toString()).contains("a bug in qpsim", "MainTest").doesNotContain("\033");
    }

    @ParameterizedTest
    @ValueSource(strings = {"run", "explain", "inspect", "completion"})
    void anErrorKeepsControlCharactersOffTheTerminal(String command) {
        Invocation bad = Invocation.of(command, "x\033[2J\007y");
        assertThat(bad.err()).contains("x [2J y").doesNotContain("\033", "\007");
        assertThat(bad.status()).isEqualTo(2);
    }
}
