package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.schema.JsonSchema.anyCase;

import io.qpsim.codes.CplStatus;
import io.qpsim.codes.Errno;
import io.qpsim.codes.TerminateCause;
import io.qpsim.codes.Transport;
import io.qpsim.codes.WcStatus;
import io.qpsim.config.SettingException;
import io.qpsim.config.internal.Units;
import io.qpsim.config.internal.Vocabulary;
import io.qpsim.scenarios.internal.run.Buffers;
import io.qpsim.scenarios.internal.schema.Shape;
import io.qpsim.scenarios.internal.schema.Value;
import io.qpsim.verbs.Access;
import io.qpsim.verbs.CplMessage;
import io.qpsim.verbs.QpState;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Ipv4Address;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** The kinds of value in a scenario. Names from the standards are in any case, with or without their C prefixes. */
final class Values {
    private static final String DECIMAL = "\\+?(\\d[\\d_]*(\\.\\d+)?|\\.\\d+)\\s*";
    private static final String HEX = "0[xX][0-9a-fA-F_]+";

    static final Value<String> TEXT = named("text", new Shape.Text(), Function.identity());
    static final Value<String> NAME = TEXT.readBy(String::strip);
    static final Value<Boolean> FLAG = named(
            "flag",
            new Shape.Either(
                    new Shape.Words("true", "false"), matching("true or false", () -> anyCase(Units.truthWords()))),
            Units::bool);
    static final Value<Long> BITS =
            named("number", new Shape.Matching("a whole number, like 7 or 0x1F", "[-+]?[\\d_]+|" + HEX), Units::bits);
    static final Value<Long> COUNT = number(0, Long.MAX_VALUE);
    static final Value<Long> SIZE = named(
            "size",
            matching("a size, like 4096, 0x1000 or 4KiB", () -> HEX + "|" + DECIMAL + anyCase(Units.ofSizes())),
            text -> Units.size(text, 0, Buffers.MAX_SIZE));
    static final Value<Integer> INTEGER = size(0, Integer.MAX_VALUE);
    static final Value<Duration> TIME =
            named("time", matching("a time, like 10us or 1.5ms", Values::time), Units::duration);
    /** A time, or the two ends of {@code 0us..20us}. */
    static final Value<List<Duration>> TIMES = named(
            "times",
            matching("a time, like 10us or 0us..20us", () -> time() + "(\\s*\\.\\.\\s*" + time() + ")?"),
            text -> Stream.of(text.split("\\.\\.", 2)).map(Units::duration).toList());

    static final Value<Long> RATE = named(
            "rate", matching("a rate, like 100Gbit", () -> DECIMAL + anyCase(Units.ofRates())), Units::bitsPerSecond);
    static final Value<Double> CHANCE =
            named("chance", new Shape.Matching("a chance, like 2% or 0.02", DECIMAL + "%?"), Units::chance);
    static final Value<Bytes> BYTES =
            named("hex", new Shape.Matching("hex, like 00ff 1a2b", "[0-9a-fA-FxX:\\s]*"), Bytes::hex);
    static final Value<String> CAUSE = named(
            "cause",
            new Shape.Matching(
                    "a Terminate cause, like 1/2/05",
                    "[0-9a-fA-F]\\s*/\\s*[0-9a-fA-F]\\s*/\\s*(0[xX])?[0-9a-fA-F]{1,2}"),
            text -> TerminateCause.parse(text).toString());

    static final Value<Ipv4Address> ADDRESS = TEXT.readBy(text -> Ipv4Address.parse(text)
            .orElseThrow(() ->
                    new SettingException(Vocabulary.quote(text) + " is not an IPv4 address; write it like 10.0.0.7")));
    static final Value<Ipv4Address> GROUP = TEXT.readBy(text -> Ipv4Address.parse(text)
            .filter(Ipv4Address::isMulticast)
            .orElseThrow(() -> new SettingException(
                    Vocabulary.quote(text) + " is not a multicast address; write it like 239.1.1.1")));
    static final Value<Transport> TRANSPORT = Value.words("transport", "transport", Transport.values());
    static final Value<WcStatus> STATUS = Value.words("wc_status", "status", WcStatus.values(), "IBV_WC_");
    static final Value<Access> ACCESS = Value.words(
            "access", "access flag", List.of(Access.values()), flag -> Words.fold(flag.name()), "IBV_ACCESS_");
    static final Value<QpState> STATE = states();
    static final Value<Errno> ERRNO = errnos();
    static final Value<String> CPL_MESSAGE =
            Value.words("cpl_message", "CPL message", CplMessage.catalog().keySet(), Function.identity(), "CPL_");
    static final Value<CplStatus> CPL_STATUS = cplStatuses();

    private Values() {}

    static Value<Long> number(long min, long max) {
        return BITS.readBy(text -> Units.number(text, min, max));
    }

    static Value<Integer> size(int min, int max) {
        return SIZE.readBy(text -> (int) Units.size(text, min, max));
    }

    private static <T> Value<T> named(String id, Shape shape, Function<String, T> parser) {
        return new Value<>(new Shape.Named(id, shape), parser);
    }

    /** The regexes of units are long, and only the schema needs them. */
    private static Shape matching(String what, Supplier<String> regex) {
        return new Shape.Lazy(() -> new Shape.Matching(what, regex.get()));
    }

    private static String time() {
        return "(0|" + DECIMAL + anyCase(Units.ofTimes()) + ")";
    }

    /** Those of verbs, and iWARP's own names for them. */
    private static Value<QpState> states() {
        Map<String, QpState> states = new LinkedHashMap<>();
        Stream.of(QpState.values()).forEach(state -> states.put(state.name(), state));
        states.put("IDLE", QpState.INIT);
        states.put("CLOSING", QpState.SQD);
        states.put("TERMINATE", QpState.SQE);
        states.put("ERROR", QpState.ERR);
        return Value.words("qp_state", "QP state", states, "IBV_QPS_");
    }

    private static Value<Errno> errnos() {
        Value<Errno> names = Value.words("errno_name", "errno", Errno.values(), "-");
        return orNumber(
                "errno",
                names,
                word -> Stream.of(Errno.values())
                        .filter(errno -> word.strip().replace("-", "").equals(Integer.toString(errno.number())))
                        .findFirst()
                        .orElseGet(() -> names.parse(word)));
    }

    private static Value<CplStatus> cplStatuses() {
        Value<CplStatus> names = Value.words("cpl_status_name", "CPL status", CplStatus.named(), "CPL_ERR_");
        return orNumber(
                "cpl_status",
                names,
                word -> Words.isNumber(word) ? new CplStatus((int) Units.number(word, 0, 0xFF)) : names.parse(word));
    }

    private static <T> Value<T> orNumber(String id, Value<T> names, Function<String, T> parser) {
        return named(id, new Shape.Either(names.shape(), BITS.shape()), parser);
    }
}
