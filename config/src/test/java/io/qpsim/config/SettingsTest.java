package io.qpsim.config;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import com.typesafe.config.ConfigFactory;
import com.typesafe.config.ConfigParseOptions;
import io.qpsim.codes.TerminateCause;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.config.internal.Section;
import io.qpsim.config.internal.TerminateRules;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import org.assertj.core.api.AbstractStringAssert;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class SettingsTest {
    @TempDir
    Path folder;

    @Test
    void anEmptyFileLeavesTheDefaults() throws IOException {
        Settings settings = load("");

        assertThat(settings.link())
                .isEqualTo(Settings.defaults().link())
                .isEqualTo(new LinkSettings(Duration.ofNanos(2000), 100_000_000_000L, 1500));
        assertThat(settings.timeLimit()).isEqualTo(Duration.ofMinutes(30));
        assertThat(settings.defaultProfile().name()).isEqualTo("standard");
    }

    @Test
    void valuesNeedNoQuotes() throws IOException {
        assertThat(load("qpsim.link { latency = 1.5 ms, rate = 10 Mbit/s, mtu = 0x400 }")
                        .link())
                .isEqualTo(new LinkSettings(Duration.ofNanos(1_500_000), 10_000_000, 1024));
    }

    @Test
    void aFileCanDeriveAProfileAndMakeItTheDefault() throws IOException {
        DeviceProfile mine = (DeviceProfile) load("""
                qpsim {
                  profile = mine
                  profiles.mine {
                    extends = nes
                    mpa.markers = on
                    terminate.causes.bad_crc = 2/0/02
                  }
                }
                """).defaultProfile();

        assertThat(mine.mpa().markers()).isTrue();
        assertThat(mine.terminate().headers()).isEqualTo(TerminateRules.Headers.BY_FRAME);
        assertThat(mine.terminate().rows("bad_crc").get(0).cause()).contains(new TerminateCause(2, 0, 2));
    }

    @Test
    void aChangeToAProfileReachesThoseThatExtendIt() throws IOException {
        Settings settings = load("qpsim.profiles.standard.limits.ird = 2");

        assertThat(((DeviceProfile) settings.profile("cxgb3-t3a")).limits().ird())
                .isEqualTo(2);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
                    lnik.mtu = 1500 | lnik | did you mean 'link'?
                    link.mtu = 10 | link.mtu | give 256 to 65535
                    link.latency = 5 | link.latency | is not a time
                    link.rate = null | link.rate | a value is needed
                    link.mtu = [1500] | link.mtu | expected a single value
                    link = fast | link | expected keys and values
                    profile = nez | profile | did you mean 'nes'?
                    profiles.p = nes | profiles.p | expected keys and values
                    profiles.p.extend = nes | profiles.p.extend | did you mean 'extends'?
                    profiles.p.extends = nez | profiles.p.extends | did you mean 'nes'?
                    profiles.p.extends = p | profiles.p.extends | circle
                    profiles.standard.extends = nes | profiles.standard.extends | circle
                    profiles.standard.mpa.crc = maybe | profiles.standard.mpa.crc | true or false
                    profiles.p.mpa.crcs = on | profiles.p.mpa.crcs | did you mean 'crc'?
                    profiles.p.mpa.rtr = [] | profiles.p.mpa.rtr | at least one
                    profiles.p.cm.bugs = [L1, L9] | profiles.p.cm.bugs | unknown bug 'L9'
                    profiles.p.tcp.min_rto = 0 | profiles.p.tcp.min_rto | above 0
                    profiles.p.terminate.causes.bad_qn = 1/2 | profiles.p.terminate.causes.bad_qn | layer/etype/code
                    profiles.p.terminate.causes.bad_qn = bad_qn | profiles.p.terminate.causes.bad_qn | circle
                    profiles.p.terminate.causes.bad_qn = [] | profiles.p.terminate.causes.bad_qn | end the list
                    profiles.p.terminate.causes.bad_qn = [{}] | profiles.p.terminate.causes.bad_qn.cause | needed
                    """)
    void aMistakeNamesTheFileTheLineAndTheKey(String line, String key, String advice) throws IOException {
        Path file = write("user.conf", "qpsim {\n  time_limit = 1s\n  " + line + "\n}\n");

        assertThatRefusalOf(file).startsWith(file + ":3: qpsim." + key + ": ").contains(advice);
    }

    @Test
    void aKeyOutsideQpsimIsAMistake() throws IOException {
        Path file = write("user.conf", "\nlink.mtu = 9000");

        assertThatRefusalOf(file).isEqualTo(file + ":2: link: unknown key; did you mean 'qpsim'?");
    }

    @Test
    void aFileCalledOverridesIsNamedLikeAnyOther() {
        Section root = Section.root(ConfigFactory.parseString(
                "a = 1", ConfigParseOptions.defaults().setOriginDescription("overrides.conf")));

        assertThat(root.error("a", "wrong")).hasMessage("overrides.conf:1: a: wrong");
    }

    @ParameterizedTest
    @ValueSource(strings = {"qpsim.link.mtu = }", "qpsim.link.mtu = \"1500", "qpsim.profile = ${PATH}"})
    void badSyntaxAndUnknownVariablesNameTheFileAndTheLine(String line) throws IOException {
        Path file = write("user.conf", "# settings\n" + line);

        assertThatRefusalOf(file).startsWith(file + ":2: ");
    }

    @Test
    void aByteOrderMarkAndWindowsLineEndsAreAccepted() throws IOException {
        assertThat(load("\uFEFFqpsim {\r\n  link.mtu = 9000\r\n}\r\n").link().mtu())
                .isEqualTo(9000);

        Path file = write("user.conf", "\uFEFFqpsim {\r\n  link.mtu = big\r\n}\r\n");
        assertThatRefusalOf(file).startsWith(file + ":2: qpsim.link.mtu: 'big' ");
    }

    @Test
    void anotherEncodingIsRefusedAtItsFirstOddLine() throws IOException {
        Path file = Files.writeString(folder.resolve("user.conf"), "\nqpsim.link.latency = 5\u00b5s", ISO_8859_1);

        assertThatRefusalOf(file).startsWith(file + ":2:").contains("UTF-8");
    }

    @Test
    void whatCannotBeReadIsRefusedWithTheReason() throws IOException {
        assertThatRefusalOf(folder.resolve("absent.conf")).contains("absent.conf", "no such file");
        assertThatRefusalOf(folder).startsWith(folder + ":");
        assertThatRefusalOf(write("big.conf", " ".repeat((1 << 20) + 1))).contains("limit of 1 MiB");
        assertThatRefusalOf(write("deep.conf", "a{".repeat(100_000))).contains("deep.conf", "nested too deeply");
    }

    @Test
    void anIncludeIsRelativeToTheFileThatHasIt() throws IOException {
        write("parts/link.conf", "\uFEFFlatency = 7us\r\ninclude required(\"mtu.conf\")");
        write("parts/mtu.conf", "mtu = 9000");

        assertThat(load("qpsim.link { include \"parts/link.conf\" }").link())
                .isEqualTo(new LinkSettings(Duration.ofNanos(7000), 100_000_000_000L, 9000));
    }

    @Test
    void twoProfilesMayIncludeOneFile() throws IOException {
        write("small.conf", "limits.ird = 1");
        Settings settings = load("qpsim.profiles { a { include \"small.conf\" }, b { include \"small.conf\" } }");

        assertThat(((DeviceProfile) settings.profile("b")).limits().ird()).isEqualTo(1);
    }

    @Test
    void aMistakeInAnIncludedFileNamesThatFile() throws IOException {
        Path part = write("part.conf", "\nmtu = 1");

        assertThatRefusalOf(write("user.conf", "qpsim.link { include \"part.conf\" }"))
                .startsWith(part + ":2: qpsim.link.mtu: ");
    }

    @Test
    void anIncludeOfAMissingFileIsNeverPassedOver() throws IOException {
        Path file = write("user.conf", "# include \"absent.conf\"\ninclude \"absent.conf\"");

        assertThatRefusalOf(file)
                .startsWith(file + ":2: include 'absent.conf': ")
                .contains("no such file");
    }

    @Test
    void filesThatIncludeEachOtherAreRefused() throws IOException {
        Path part = write("part.conf", "include \"./user.conf\"");

        assertThatRefusalOf(write("user.conf", "include \"part.conf\""))
                .startsWith(part + ":1: ")
                .contains("circle");
    }

    @Test
    void theNumberOfIncludesIsBounded() throws IOException {
        write("part.conf", "");

        assertThatRefusalOf(write("user.conf", "include \"part.conf\"\n".repeat(101)))
                .contains("more than 100 includes");
    }

    /** Each of these names a sound file, so only its form can be the reason. */
    @ParameterizedTest
    @ValueSource(
            strings = {
                "url(\"URL\")",
                "required(url(\"URL\"))",
                "\"URL\"",
                "\"PATH\"",
                "file(\"PATH\")",
                "classpath(\"io/qpsim/config/settings.conf\")"
            })
    void anyOtherFormOfIncludeIsRefused(String form) throws IOException {
        Path part = write("part.conf", "qpsim.link.mtu = 9000");
        String target = form.replace("PATH", part.toString().replace('\\', '/'))
                .replace("URL", part.toUri().toString());
        Path file = write("user.conf", "\ninclude " + target);

        assertThatRefusalOf(file).startsWith(file + ":2: include ").contains("a path relative to this file");
    }

    private Settings load(String text) throws IOException {
        return Settings.load(write("user.conf", text));
    }

    private Path write(String name, String text) throws IOException {
        Path file = folder.resolve(name);
        Files.createDirectories(file.getParent());
        return Files.writeString(file, text);
    }

    private static AbstractStringAssert<?> assertThatRefusalOf(Path file) {
        return assertThatThrownBy(() -> Settings.load(file))
                .isInstanceOf(SettingException.class)
                .message();
    }
}
