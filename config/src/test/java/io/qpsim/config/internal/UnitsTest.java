package io.qpsim.config.internal;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.assertj.core.api.Assertions.catchThrowable;

import io.qpsim.config.SettingException;
import java.time.Duration;
import java.util.List;
import java.util.function.Function;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.constraints.Chars;
import net.jqwik.api.constraints.LongRange;
import net.jqwik.api.constraints.NumericChars;
import net.jqwik.api.constraints.StringLength;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class UnitsTest {
    @ParameterizedTest
    @CsvSource({"7, 7", "' +7 ', 7", "0x1F, 31", "0X1f, 31", "1_000, 1000", "-1, -1", "0xFFFF_FFFF_FFFF_FFFF, -1"})
    void numbersAreDecimalOrHex(String text, long value) {
        assertThat(Units.bits(text)).isEqualTo(value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "0x", "1.5", "seven", "18446744073709551616", "0x10000000000000000"})
    void whatIsNoWholeNumberOf64BitsIsRefused(String text) {
        assertThatThrownBy(() -> Units.bits(text)).hasMessageContaining("write it like 7 or 0x1F");
    }

    @Test
    void aNumberOutOfRangeIsAnsweredWithTheRange() {
        assertThat(Units.number("8", 1, 8)).isEqualTo(8);
        assertThatThrownBy(() -> Units.number("9", 1, 8)).hasMessage("'9' is out of range; give 1 to 8");
    }

    @ParameterizedTest
    @CsvSource({
        "4096, 4096",
        "0x1000, 4096",
        "4k, 4096",
        "4KB, 4096",
        "4 KiB, 4096",
        "1.5K, 1536",
        "1 byte, 1",
        "2M, 2097152",
        "4GiB, 4294967296"
    })
    void sizesCountInPowersOfTwo(String text, long bytes) {
        assertThat(Units.size(text, 0, Long.MAX_VALUE)).isEqualTo(bytes);
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "KiB", "-1", "1.5", "4 kibbles", "1,024", "99999999999TiB"})
    void whatIsNoWholeCountOfBytesIsRefused(String text) {
        assertThatThrownBy(() -> Units.size(text, 0, Long.MAX_VALUE)).hasMessageContaining("4KiB");
    }

    @ParameterizedTest
    @CsvSource({
        "0, 0",
        "500ns, 500",
        "10us, 10000",
        "10 \u00b5s, 10000",
        "10\u03bcs, 10000",
        "1.5ms, 1500000",
        ".5s, 500000000",
        "2 Seconds, 2000000000",
        "30min, 1800000000000",
        "1h, 3600000000000"
    })
    void timesTakeTheUsualUnits(String text, long nanos) {
        assertThat(Units.duration(text)).isEqualTo(Duration.ofNanos(nanos));
    }

    @ParameterizedTest
    @ValueSource(strings = {"5", "-1s", "0.5ns", "5m", "100000h"})
    void aTimeThatIsAmbiguousOrBeyondTheClockIsRefused(String text) {
        assertThatThrownBy(() -> Units.duration(text)).hasMessageStartingWith("'" + text + "' is not a time");
    }

    @ParameterizedTest
    @CsvSource({"100Gbit, 100000000000", "100G, 100000000000", "10 Mbit/s, 10000000", "2.5Gbps, 2500000000"})
    void ratesCountInPowersOfTen(String text, long bitsPerSecond) {
        assertThat(Units.bitsPerSecond(text)).isEqualTo(bitsPerSecond);
    }

    @ParameterizedTest
    @ValueSource(strings = {"10GB/s", "10 MBps", "10GB"})
    void aRateInBytesIsNotTakenForOneInBits(String text) {
        assertThatThrownBy(() -> Units.bitsPerSecond(text)).hasMessageContaining("capital B");
    }

    @ParameterizedTest
    @CsvSource({"2%, 0.02", "2 %, 0.02", "0.02, 0.02", "100%, 1", "0, 0"})
    void aChanceIsAPercentageOrAFraction(String text, double chance) {
        assertThat(Units.chance(text)).isEqualTo(chance);
    }

    @ParameterizedTest
    @ValueSource(strings = {"2", "101%", "-1%", "often"})
    void aChanceOutsideZeroToOneIsRefused(String text) {
        assertThatThrownBy(() -> Units.chance(text)).hasMessageContaining("0% to 100%");
    }

    @Test
    void flagsTakeTheUsualWords() {
        assertThat(List.of("true", "Yes", "ON", "1")).allMatch(Units::bool);
        assertThat(List.of("false", "No", "OFF", "0")).noneMatch(Units::bool);
        assertThatThrownBy(() -> Units.bool("maybe")).hasMessageContaining("true or false");
    }

    @ParameterizedTest
    @CsvSource({"0, 0ns", "999, 999ns", "1000, 1us", "1500001, 1.500001ms", "60000000000, 60s"})
    void aTimeIsWrittenInTheLargestUnitThatItFills(long nanos, String text) {
        assertThat(Units.format(nanos)).isEqualTo(text);
    }

    @Property(seed = "1", tries = 200)
    void aWrittenTimeReadsBackExactly(@ForAll @LongRange(max = 1L << 58) long nanos) {
        assertThat(Units.duration(Units.format(nanos)).toNanos()).isEqualTo(nanos);
    }

    @Property(seed = "2", tries = 500)
    void anyTextGivesAValueOrASettingException(
            @ForAll @NumericChars @Chars({'.', '_', '-', '+', ' ', 'x', 'k', 's', 'h', '%'}) @StringLength(max = 24)
                    String text) {
        List<Function<String, ?>> parsers = List.of(
                Units::bits, Units::duration, Units::bitsPerSecond, Units::chance, size -> Units.size(size, 0, 1000));
        assertThat(parsers)
                .map(parser ->
                        catchThrowable(() -> assertThat(parser.apply(text)).isNotNull()))
                .allMatch(thrown -> thrown == null || thrown instanceof SettingException);
    }
}
