package io.qpsim.config.internal;

import io.qpsim.config.SettingException;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.SortedSet;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads numbers, sizes, times and rates as people type them. A mistake is a {@link SettingException}. */
public final class Units {
    private static final Pattern QUANTITY =
            Pattern.compile("\\+?(\\d[\\d_]{0,30}(?:\\.\\d{1,30})?|\\.\\d{1,30})\\h*([\\p{L}/%]*)");
    private static final Pattern HEX = Pattern.compile("0[xX](\\p{XDigit}[\\p{XDigit}_]{0,30})");
    private static final Map<String, Long> SIZES = new HashMap<>();
    private static final Map<String, Long> TIMES = new HashMap<>();
    private static final Map<String, Long> RATES = new HashMap<>();
    private static final Map<String, Boolean> TRUTHS = Map.of(
            "true", true, "yes", true, "on", true, "1", true, "false", false, "no", false, "off", false, "0", false);
    /** Keeps any sum of a few times far from the end of a 64-bit nanosecond clock. */
    private static final Duration LONGEST = Duration.ofDays(3650);

    static {
        define(SIZES, 1, "", "b", "byte", "bytes");
        define(RATES, 1, "bit", "bit/s", "b/s", "bps");
        long decimal = 1;
        long binary = 1;
        for (String prefix : List.of("k", "m", "g", "t")) {
            decimal *= 1000;
            binary *= 1024;
            // Memory is counted in powers of two however the unit is spelt, as in JEDEC and perftest.
            define(SIZES, binary, prefix, prefix + "b", prefix + "i", prefix + "ib");
            define(
                    RATES,
                    decimal,
                    prefix,
                    prefix + "b",
                    prefix + "bit",
                    prefix + "bit/s",
                    prefix + "b/s",
                    prefix + "bps");
        }
        define(TIMES, 1, "ns", "nanosecond", "nanoseconds");
        define(TIMES, 1_000, "us", "\u00b5s", "\u03bcs", "usec", "microsecond", "microseconds");
        define(TIMES, 1_000_000, "ms", "msec", "millisecond", "milliseconds");
        define(TIMES, 1_000_000_000, "s", "sec", "second", "seconds");
        define(TIMES, 60_000_000_000L, "min", "minute", "minutes");
        define(TIMES, 3_600_000_000_000L, "h", "hour", "hours");
    }

    private Units() {}

    /** The spellings of the units of a size, of which one is empty. */
    public static SortedSet<String> ofSizes() {
        return new TreeSet<>(SIZES.keySet());
    }

    public static SortedSet<String> ofTimes() {
        return new TreeSet<>(TIMES.keySet());
    }

    public static SortedSet<String> ofRates() {
        return new TreeSet<>(RATES.keySet());
    }

    /** The ways to write true and false. */
    public static SortedSet<String> truthWords() {
        return new TreeSet<>(TRUTHS.keySet());
    }

    /** A whole number in decimal or hex. Values from 2^63 up, and negative ones, come back in two's complement. */
    public static long bits(String text) {
        String digits = text.strip().replace("_", "");
        Matcher hex = HEX.matcher(digits);
        try {
            if (hex.matches()) {
                return Long.parseUnsignedLong(hex.group(1), 16);
            }
            return digits.startsWith("-") ? Long.parseLong(digits) : Long.parseUnsignedLong(digits);
        } catch (NumberFormatException e) {
            throw bad(text, "a whole number of at most 64 bits", "7 or 0x1F");
        }
    }

    public static long number(String text, long min, long max) {
        return within(text, bits(text), min, max);
    }

    public static long size(String text, long min, long max) {
        long bytes = HEX.matcher(text.strip()).matches()
                ? bits(text)
                : scaled(text, SIZES, "a size", "4096, 0x1000 or 4KiB");
        return within(text, bytes, min, max);
    }

    public static Duration duration(String text) {
        Duration time = text.strip().equals("0")
                ? Duration.ZERO
                : Duration.ofNanos(scaled(text, TIMES, "a time", "500ns, 10us, 1.5ms, 60s or 30min"));
        if (time.compareTo(LONGEST) > 0) {
            throw bad(text, "a time of at most ten years", "30min");
        }
        return time;
    }

    public static long bitsPerSecond(String text) {
        if (text.strip().matches(".*B(ps|/s)?")) {
            throw bad(text, "a rate in bits (a capital B would mean bytes)", "100Gbit");
        }
        return within(text, scaled(text, RATES, "a rate", "100Gbit or 10 Mbit/s"), 1, Long.MAX_VALUE);
    }

    /** A probability, as a percentage or a fraction. */
    public static double chance(String text) {
        Matcher parts = QUANTITY.matcher(text.strip());
        if (parts.matches() && List.of("", "%").contains(parts.group(2))) {
            double chance = amount(parts).doubleValue() / (parts.group(2).isEmpty() ? 1 : 100);
            if (chance <= 1) {
                return chance;
            }
        }
        throw bad(text, "a chance from 0% to 100%", "2% or 0.02");
    }

    public static boolean bool(String text) {
        Boolean truth = TRUTHS.get(text.strip().toLowerCase(Locale.ROOT));
        if (truth == null) {
            throw bad(text, "true or false", "true");
        }
        return truth;
    }

    /** Writes a time exactly, in the largest unit that it fills. */
    public static String format(long nanos) {
        int thousands = nanos >= 1_000_000_000 ? 3 : nanos >= 1_000_000 ? 2 : nanos >= 1_000 ? 1 : 0;
        return BigDecimal.valueOf(nanos, 3 * thousands).stripTrailingZeros().toPlainString()
                + List.of("ns", "us", "ms", "s").get(thousands);
    }

    private static long scaled(String text, Map<String, Long> units, String what, String examples) {
        Matcher parts = QUANTITY.matcher(text.strip());
        Long unit = parts.matches() ? units.get(parts.group(2).toLowerCase(Locale.ROOT)) : null;
        if (unit == null) {
            throw bad(text, what, examples);
        }
        try {
            return amount(parts).multiply(BigDecimal.valueOf(unit)).longValueExact();
        } catch (ArithmeticException e) {
            throw bad(text, what + " that comes to a whole number below 2^63", examples);
        }
    }

    private static BigDecimal amount(Matcher parts) {
        return new BigDecimal(parts.group(1).replace("_", ""));
    }

    private static long within(String text, long value, long min, long max) {
        if (value < min || value > max) {
            throw new SettingException(Vocabulary.quote(text) + " is out of range; give " + min + " to " + max);
        }
        return value;
    }

    private static SettingException bad(String text, String what, String examples) {
        return new SettingException(Vocabulary.quote(text) + " is not " + what + "; write it like " + examples);
    }

    private static void define(Map<String, Long> units, long factor, String... spellings) {
        for (String spelling : spellings) {
            units.put(spelling, factor);
        }
    }
}
