package io.qpsim.scenarios.internal.report;

import io.qpsim.streams.internal.codec.ib.Syndrome;
import io.qpsim.wire.Field;
import io.qpsim.wire.Op;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;

/** What is written on a packet's arrow, in the words of scenario files. */
record Caption(Op op, Function<Field<?>, Optional<?>> fields) {
    private static final List<Field<?>> TELLING = List.of(
            Field.SIZE,
            Field.PSN,
            Field.MSN,
            Field.STAG,
            Field.TAGGED_OFFSET,
            Field.RKEY,
            Field.VA,
            Field.IMM,
            Field.HDRCT,
            Field.REVISION);

    private static final Map<Syndrome, String> NAK_NAMES = Map.of(
            Syndrome.SEQUENCE_ERROR, " (sequence)",
            Syndrome.INVALID_REQUEST, " (invalid request)",
            Syndrome.REMOTE_ACCESS_ERROR, " (remote access)",
            Syndrome.REMOTE_OPERATION_ERROR, " (remote operation)",
            Syndrome.INVALID_RD_REQUEST, " (invalid RD request)");

    Row.Layer layer() {
        return op == Op.ACK || op == Op.TCP_ACK ? Row.Layer.ACKS : Row.Layer.PACKETS;
    }

    private record Headline(Row.Tone tone, Optional<?> why) {
        static final Headline PLAIN = new Headline(Row.Tone.PLAIN, Optional.empty());
    }

    Row.Tone tone() {
        return headline().tone;
    }

    String title() {
        return op + headline().why.map(words -> " " + words).orElse("");
    }

    private Headline headline() {
        return switch (op) {
            case TERMINATE -> new Headline(Row.Tone.ERROR, fields.apply(Field.CAUSE));
            case RST -> new Headline(Row.Tone.ERROR, Optional.empty());
            case CM_REJ ->
                new Headline(Row.Tone.ERROR, fields.apply(Field.REASON).map(reason -> "reason " + reason));
            case NAK ->
                new Headline(
                        syndrome().equals(Optional.of(Syndrome.SEQUENCE_ERROR)) ? Row.Tone.WARNING : Row.Tone.ERROR,
                        syndrome().map(nak -> nak + NAK_NAMES.getOrDefault(nak, "")));
            case PAUSE ->
                new Headline(
                        Row.Tone.PLAIN,
                        fields.apply(Field.QUANTA)
                                .filter(quanta -> quanta.equals(0L))
                                .map(none -> "ends"));
            case CNP -> Headline.PLAIN;
            case RNR_NAK -> new Headline(Row.Tone.WARNING, Optional.empty());
            case SEND, WRITE, READ_REQUEST, READ_RESPONSE, ATOMIC_REQUEST, ATOMIC_RESPONSE, IMMEDIATE -> Headline.PLAIN;
            case UNKNOWN, MPA_REQUEST, MPA_REPLY, SYN, SYN_ACK, FIN, TCP_ACK, TCP_DATA -> Headline.PLAIN;
            case ACK, CM_REQ, CM_MRA, CM_REP, CM_RTU, CM_DREQ, CM_DREP, CM_SIDR_REQ, CM_SIDR_REP -> Headline.PLAIN;
        };
    }

    String detail() {
        return TELLING.stream()
                .flatMap(field -> fields
                        .apply(field)
                        .filter(value -> !value.equals(0L) || field.equals(Field.PSN))
                        .map(value -> field + "=" + field.format(value))
                        .stream())
                .collect(Collectors.joining(" "));
    }

    private Optional<Syndrome> syndrome() {
        return fields.apply(Field.SYNDROME).map(bits -> new Syndrome(((Long) bits).intValue()));
    }
}
