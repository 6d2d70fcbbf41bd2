package io.qpsim.config;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import io.qpsim.codes.AsyncEventType;
import io.qpsim.codes.Transport;
import io.qpsim.config.internal.Condition;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.config.internal.TerminateRules;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileTest {
    @ParameterizedTest
    @ValueSource(strings = {"standard", "nes", "siw", "cxgb3-t3a", "cxgb3-t3b"})
    void everyBuiltInProfileHasAnOutcomeForEveryConditionAndEvent(String name) {
        DeviceProfile profile = profile(name);

        assertThat(profile.supports(Transport.IWARP)).isTrue();
        assertThat(profile.adapterEvents()).hasSize(49);
        assertThat(profile.terminate().causes())
                .hasSize(49 + Condition.values().length)
                .allSatisfy((key, rows) ->
                        assertThat(rows.get(rows.size() - 1).when()).isEqualTo(TerminateRules.When.ALWAYS));
    }

    @Test
    void aProfileInheritsWhatItDoesNotSet() {
        DeviceProfile t3a = profile("cxgb3-t3a");

        assertThat(t3a.cm().chip()).isEqualTo(DeviceProfile.Chip.T3A);
        assertThat(t3a.mpa().maxPrivateData()).isEqualTo(256);
        assertThat(t3a.mpa().timeout()).isEqualTo(Duration.ofSeconds(60));
    }

    @Test
    void aProfileIsFoundInAnyCaseAndATypoGetsTheNearestName() {
        assertThat(profile("NES").name()).isEqualTo("nes");
        assertThatThrownBy(() -> profile("standrad"))
                .hasMessageStartingWith("unknown profile 'standrad'; did you mean 'standard'?");
    }

    @ParameterizedTest
    @CsvSource({
        "standard, bad_crc, 2/0/02",
        "nes, bad_crc, 2/3/02",
        "cxgb3-t3b, bad_crc, 2/3/02",
        "standard, wrong_key, 1/1/00 0/2/09 0/1/00",
        "nes, wrong_key, 0/2/09 0/1/00",
        "cxgb3-t3b, wrong_key, 0/2/09 0/1/00",
        "cxgb3-t3b, retries_exhausted, none"
    })
    void aConditionLeadsToTheCausesOfItsDevice(String name, String condition, String causes) {
        assertThat(causes(profile(name), condition)).containsExactly(causes.split(" "));
    }

    @Test
    void protectionErrorsAreAccessErrorsAndTheRestAreFatal() {
        TerminateRules rules = profile("standard").terminate();

        assertThat(rules.rows("out_of_bounds")).allMatch(row -> row.event() == AsyncEventType.QP_ACCESS_ERR);
        assertThat(rules.rows("bad_ddp_version")).allMatch(row -> row.event() == AsyncEventType.QP_FATAL);
    }

    @Test
    void anOverrideChangesOnlyItsOwnSetting() {
        DeviceProfile nes = profile("nes");
        DeviceProfile changed = nes.with(Map.of("mpa.markers", "yes", "mpa.rtr", "read, send", "tids.hwtids", "8"));

        assertThat(changed.mpa().markers()).isTrue();
        assertThat(changed.mpa().rtr()).containsExactly(DeviceProfile.Rtr.READ, DeviceProfile.Rtr.SEND);
        assertThat(changed.tids()).isEqualTo(new DeviceProfile.Tids(8, 4, 512, 131072));
        assertThat(changed.terminate()).isEqualTo(nes.terminate());
    }

    @Test
    void anEventIsToldApartFromTheConditionThatDiffersOnlyInCase() {
        DeviceProfile changed = profile("standard")
                .with(Map.of("terminate.causes.bad_qn", "BAD_CLOSE", "terminate.causes.bad_mo", "bad_close"));

        assertThat(causes(changed, "bad_qn")).containsExactly("0/0/00");
        assertThat(causes(changed, "bad_mo")).containsExactly("2/0/01");
    }

    @ParameterizedTest
    @CsvSource(
            delimiter = '|',
            quoteCharacter = '"',
            value = {
                "mpa.marker | true | mpa.marker: unknown key; did you mean 'markers'?",
                "mpa.crc | maybe | mpa.crc: 'maybe' is not true or false",
                "mpa | true | mpa: expected keys and values",
                "mpa.crc.on | true | mpa.crc: expected a single value",
                "extends | nes | extends: unknown key",
                "mpa..crc | true | not a key of a profile: mpa..crc"
            })
    void aMistakeInAnOverrideNamesTheKeyAndNoFile(String key, String value, String message) {
        assertThatThrownBy(() -> profile("cxgb3-t3a").with(Map.of(key, value)))
                .isInstanceOf(SettingException.class)
                .hasMessageStartingWith(message);
    }

    private static DeviceProfile profile(String name) {
        return (DeviceProfile) Settings.defaults().profile(name);
    }

    private static List<String> causes(DeviceProfile profile, String condition) {
        return profile.terminate().rows(condition).stream()
                .map(row -> row.cause().map(String::valueOf).orElse("none"))
                .toList();
    }
}
