package io.qpsim.scenarios.internal.cli;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.scenarios.Fixtures;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class BadInputTest {
    private static final String STEPS = "qpsim: 1\nhosts:\n  a:\n    steps:\n      - ";

    @TempDir
    Path folder;

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      sned: {data: x}                          | 5:9  | unknown step 'sned'; did you mean 'send'?
      send: {dta: x}                           | 5:16 | unknown key 'dta' in send; did you mean 'data'?
      send: {size: 4 parsecs}                  | 5:22 | '4 parsecs' is not a size
      send: {size: -1}                         | 5:22 | '-1' is not a size
      send: {data: x, hex: 00}                 | 5:30 | give only one of data and hex
      send: {data:x}                           | 5:16 | put a space after the colon
      send: {qp: second}                       | 5:20 | a makes no QP named 'second'; did you mean 'qp'?
      write: {remote: b.buf, size: 1}          | 5:25 | unknown host 'b'; did you mean 'a'?
      write: {remote: a.buf, size: 1}          | 5:25 | a makes no region or window named 'buf'
      expect_send_wc: {status: SUCESS}         | 5:34 | did you mean 'SUCCESS'?
      sleep: 5                                 | 5:16 | '5' is not a time
      send: {data: "${i}"}                     | 5:22 | only in the steps of a repeat
      parallel: [[signal: ready], [await: redy]] | 5:45 | no step signals 'redy'; did you mean 'ready'?
            emit: {op: send}                         | 5:9  | emit is a step of raw hosts
      send: {hex: "${key:8}"}                  | 5:21 | unknown variable 'key'
      send: {hex: "${buf.rkey:8}"}             | 5:21 | a makes no region or window named 'buf'
      send: {hex: "${gid:8}"}                  | 5:21 | does not fit in 8 hex digits
      send: {hex: "${gid:x}"}                  | 5:21 | 'x' is not a number of hex digits
      send: {hex: "${?key:8}"}                 | 5:21 | leave out the '?'
      expect_recv_wc: {hex: "${?key}"}         | 5:31 | with its name and its number of hex digits
      expect_recv_wc: {hex: "${?key:3}"}       | 5:31 | give two for each byte
      expect_recv_wc: {hex: "${?gid:32}"}      | 5:31 | is built in
      reg_mr: {name: buf}                      | 5:9  | reg_mr needs the key 'size'
      repeat: {times: 99999999, steps: [{signal: "${i}"}]} | 5:25 | over the limit of 10000000 steps
      """)
    void aMistakeInAStepHasItsPlaceAndItsRemedy(String step, String place, String message) throws IOException {
        assertRefused(STEPS + step + "\n", place, message);
    }

    @Test
    void aTabIsNamed() throws IOException {
        assertRefused("qpsim: 1\nhosts:\n\ta: {}\n", "3:1", "replace the tab with spaces");
    }

    @Test
    void anUnknownVersionIsRefusedBeforeItsKeys() throws IOException {
        assertRefused("novelty: x\nqpsim: 2\n", "2:8", "unknown format version '2'");
    }

    @Test
    void anEmptyFileIsRefused() throws IOException {
        assertRefused("# nothing\n", "1:1", "the file is empty");
    }

    @Test
    void aMissingFileIsRefused() {
        Invocation run = Invocation.of("run", folder.resolve("none.yaml"));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).startsWith(folder.resolve("none.yaml") + ":1:1: no such file");
    }

    @Test
    void aKeyThatIsGivenTwiceIsRefused() throws IOException {
        assertRefused("qpsim: 1\nhosts: {a: {}}\nHosts: {b: {}}\n", "3:1", "given twice");
    }

    @Test
    void aMistakeInADeviceNamesItsKey() throws IOException {
        assertRefused(
                "qpsim: 1\nhosts:\n  a:\n    device:\n      mpa: {marker: true}\n",
                "5:13",
                "device.mpa.marker: unknown key; did you mean 'markers'?");
    }

    @Test
    void aProfileMustFitItsTransport() throws IOException {
        assertRefused(
                "qpsim: 1\ntransport: roce\nhosts:\n  a: {profile: nes}\n",
                "4:16",
                "profile: the profile nes does not fit the transport roce");
    }

    @Test
    void deepNestingIsRefused() throws IOException {
        assertRefused("qpsim: " + "[".repeat(5000), "1:107", "nesting is over the limit");
    }

    @Test
    void anAliasBombIsRefused() throws IOException {
        String bomb = IntStream.range(1, 30)
                .mapToObj(i -> "a%d: &a%d [*a%d, *a%d, *a%d]\n".formatted(i, i, i - 1, i - 1, i - 1))
                .collect(joining("", "a0: &a0 x\n", ""));
        assertRefused(bomb, "15:12", "with its aliases expanded");
    }

    @Test
    void aHugeFileIsRefused() throws IOException {
        assertRefused("#".repeat((16 << 20) + 1), "1:1", "over the limit of 16 MiB");
    }

    @Test
    void nothingRunsIfAnyFileIsBad() throws IOException {
        Invocation run = Invocation.of(
                "run", Fixtures.example("hello"), Files.writeString(folder.resolve("bad.yaml"), "qpsim: 1\n"));
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.out()).isEmpty();
    }

    @Test
    void aMistakeInAProfileFileNamesItsKey() throws IOException {
        Path config = Files.writeString(folder.resolve("my.conf"), "qpsim.profiles.mine {\n  mpa.crc = maybe\n}\n");
        Invocation run = Invocation.of("run", Fixtures.example("hello"), "--config", config);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("my.conf:2", "mine.mpa.crc");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
      --sede=1      | --seed
      --seed=x      | --seed: 'x' is not a whole number
      --profile=ness | did you mean 'nes'?
      """)
    void aBadFlagIsNamed(String flag, String message) {
        Invocation run = Invocation.of("run", Fixtures.example("hello"), flag);
        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains(message);
    }

    @Test
    void aFileAsWindowsSavesItRunsLikeACleanOne() throws IOException {
        String clean = Files.readString(Fixtures.example("bad-write"));
        String typed = "\uFEFF"
                + clean.replace("4KiB", "4 kb")
                        .replace("QP_ACCESS_ERR", "ibv_event_qp_access_err")
                        .replace("- listen", "- Listen:\n")
                        .replace("\n", " \r\n");
        assertThat(Invocation.of("run", Files.writeString(folder.resolve("typed.yaml"), typed), "--json")
                        .json()
                        .get("trace_hash"))
                .isEqualTo(Invocation.of("run", Fixtures.example("bad-write"), "--json")
                        .json()
                        .get("trace_hash"));
    }

    private void assertRefused(String text, String place, String message) throws IOException {
        Path file = Files.writeString(folder.resolve("bad.yaml"), text);
        Invocation run = Invocation.of("run", file);
        assertThat(run.err())
                .startsWith(file + ":" + place + ": ")
                .contains(message)
                .hasLineCount(1);
        assertThat(run.status()).isEqualTo(2);
    }
}
