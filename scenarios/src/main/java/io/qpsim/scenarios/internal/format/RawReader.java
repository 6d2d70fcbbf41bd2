package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.*;
import static io.qpsim.scenarios.internal.format.Patterns.OP;
import static io.qpsim.scenarios.internal.format.Payloads.*;

import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.steps.Operand;
import io.qpsim.scenarios.internal.steps.RawStep;
import io.qpsim.scenarios.internal.steps.Template;
import io.qpsim.verbs.RawConnection;
import io.qpsim.wire.Bytes;
import io.qpsim.wire.Field;
import io.qpsim.wire.Fields;
import io.qpsim.wire.Op;
import io.qpsim.wire.PacketPattern;
import java.util.List;
import java.util.Optional;

/** Reads the steps of raw hosts. One that names no {@code connection} means the latest. */
final class RawReader {

    private static final Key<String> CONNECTION =
            Values.NAME.key("connection", "The name of a connection (the latest).");
    private static final Key<Bytes> ULPDU =
            Values.BYTES.key("ulpdu", "In hex, the bytes of one FPDU, or of one packet from its BTH on.");
    private static final Key<Integer> PIECES = Values.size(1, Integer.MAX_VALUE)
            .key("pieces", "The sizes of the TCP segments; the last repeats.")
            .list();
    private static final Key<Bytes> PAYLOAD = Patterns.key(Field.PAYLOAD);
    private static final List<Key<Bytes>> BARE_BYTES = List.of(ULPDU, HEX.readBy(Bytes::hex), DATA.readBy(Bytes::utf8));

    private RawReader() {}

    static List<StepKind> kinds() {
        Form emit = Form.of(OP)
                .and(RawFields.FORM.keys())
                .and(DATA, HEX, PRIVATE_DATA, PRIVATE_SIZE, ULPDU, PIECES, COUNT, CONNECTION, ERRNO);
        return List.of(
                StepKind.raw("tcp_connect", "open a TCP connection, and wait for the handshake.")
                        .reads(
                                Form.of(TO.required(), PORT, NAME, ERRNO),
                                keys -> new RawStep.Connect(References.peer(keys), opened(keys)))
                        .withShorthand(TO)
                        .onIwarp(),
                StepKind.raw("tcp_listen", "listen for TCP connections.")
                        .reads(Form.of(NAME, PORT, ERRNO), RawReader::listen)
                        .onIwarp(),
                StepKind.raw("tcp_accept", "wait for a TCP connection.")
                        .reads(Form.of(NAME, WITHIN), keys -> new RawStep.Accept(opened(keys)))
                        .onIwarp(),
                StepKind.raw("tcp_close", "send a FIN.")
                        .reads(Form.of(CONNECTION), keys -> new RawStep.Close(connection(keys), false))
                        .onIwarp(),
                StepKind.raw("tcp_reset", "send a reset.")
                        .reads(Form.of(CONNECTION), keys -> new RawStep.Close(connection(keys), true))
                        .onIwarp(),
                StepKind.raw("emit", "send a packet, with legal values in the fields that are left out.")
                        .reads(emit, RawReader::emit)
                        .withShorthand(OP),
                StepKind.raw("expect_packet", "wait for the next packet, and check it.")
                        .reads(Patterns.FORM.and(COUNT, CONNECTION, WITHIN), RawReader::expectPacket)
                        .withShorthand(OP));
    }

    private static Step listen(Keys keys) {
        return new RawStep.Listen(
                keys.declareNamed(Kind.LISTENER, "listener").name(), keys.getOr(PORT, Application.DEFAULT_PORT));
    }

    private static Ref<RawConnection> opened(Keys keys) {
        return declare(keys, keys.getOr(NAME, RawStep.LATEST));
    }

    static Ref<RawConnection> declare(Keys keys, String name) {
        keys.declare(Kind.CONNECTION, RawStep.LATEST);
        return keys.declare(Kind.CONNECTION, name);
    }

    private static Ref<RawConnection> connection(Keys keys) {
        return keys.optionalRef(CONNECTION, Kind.CONNECTION)
                .orElse(new Ref<>(Kind.CONNECTION, keys.scope.host(), RawStep.LATEST));
    }

    private static Step emit(Keys keys) {
        Ref<RawConnection> ref = connection(keys);
        return new RawStep.Emit(ref, keys.each(PIECES), keys.count(), packet(keys, ref));
    }

    private static Step.Instant packet(Keys keys, Ref<RawConnection> ref) {
        if (!keys.has(OP) && !keys.has(Patterns.key(Field.OPCODE))) {
            Key<Bytes> key = keys.oneOf(BARE_BYTES).orElseThrow(() -> keys.error("emit needs an op, or bytes as hex"));
            RawFields.FORM.keys().stream().filter(keys::has).findFirst().ifPresent(field -> {
                throw keys.error(field, "a field needs an op");
            });
            if (keys.symbols.live && !keys.scope.isIwarp() && !key.equals(ULPDU)) {
                throw keys.error(
                        key,
                        "on live RoCE the kernel writes a frame's headers; give the bytes from the BTH on, as ulpdu");
            }
            return new RawStep.SendBytes(ref, keys.get(key), key.equals(ULPDU));
        }
        keys.atMostOne(OP, ULPDU);
        Op op = keys.getOr(OP, Op.UNKNOWN);
        boolean canEmit = switch (op) {
            case SEND, WRITE, READ_REQUEST, READ_RESPONSE, ATOMIC_REQUEST, ATOMIC_RESPONSE, UNKNOWN, FIN, RST -> true;
            case IMMEDIATE, TERMINATE, MPA_REQUEST, MPA_REPLY -> keys.scope.isIwarp();
            case ACK, NAK, RNR_NAK -> !keys.scope.isIwarp();
            case SYN,
                    SYN_ACK,
                    TCP_ACK,
                    TCP_DATA,
                    CM_REQ,
                    CM_MRA,
                    CM_REJ,
                    CM_REP,
                    CM_RTU,
                    CM_DREQ,
                    CM_DREP,
                    CM_SIDR_REQ,
                    CM_SIDR_REP,
                    PAUSE,
                    CNP -> false;
        };
        if (!canEmit) {
            throw keys.error(OP, "a raw host cannot emit " + op + " on " + keys.scope.transport());
        }
        if (op == Op.FIN || op == Op.RST) {
            return new RawStep.Close(ref, op == Op.RST);
        }
        if (op != Op.READ_REQUEST) {
            keys.atMostOne(PAYLOAD, DATA, HEX, PRIVATE_DATA, PRIVATE_SIZE, SIZE);
        }
        Operand<Fields> fields = RawFields.read(keys, op != Op.SEND);
        Fields payload = Payloads.small(keys, List.of(DATA, HEX, PRIVATE_DATA, PRIVATE_SIZE))
                .map(bytes -> Fields.NONE.with(Field.PAYLOAD, bytes))
                .orElse(Fields.NONE);
        return new RawStep.SendPacket(ref, op, fields, payload);
    }

    private static Step expectPacket(Keys keys) {
        Ref<RawConnection> ref = connection(keys);
        Optional<Template> template = TemplateReader.withHoles(keys, List.of(PAYLOAD, DATA));
        PacketPattern pattern = Patterns.read(keys, template.isEmpty());
        PossibleOutcomes.checkOp(keys, OP);
        PacketFields.check(keys, pattern);
        List<Op> ops = keys.anyOf(OP);
        if (ops.equals(List.of(Op.SYN)) || ops.equals(List.of(Op.SYN_ACK))) {
            throw keys.error(OP, "tcp_connect and tcp_accept take the handshake; expect it under expect.wire");
        }
        return new RawStep.ExpectPacket(ref, pattern, template, keys.count());
    }
}
