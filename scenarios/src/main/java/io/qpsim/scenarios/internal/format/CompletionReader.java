package io.qpsim.scenarios.internal.format;

import static io.qpsim.scenarios.internal.format.CommonKeys.*;
import static io.qpsim.scenarios.internal.format.Payloads.*;
import static io.qpsim.scenarios.internal.steps.ExpectStep.NONE;

import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.config.internal.Units;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Value;
import io.qpsim.scenarios.internal.steps.ExpectStep;
import io.qpsim.scenarios.internal.steps.Expected;
import io.qpsim.scenarios.internal.steps.Operand;
import io.qpsim.verbs.MemoryKey;
import io.qpsim.verbs.WcOpcode;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** Reads the steps that wait for work completions. */
final class CompletionReader {

    private static final Key<WcStatus> STATUS = Values.STATUS.key("status", "The completion's status (SUCCESS).");
    private static final Key<WcOpcode> OPCODE =
            Value.words("wc_opcode", "opcode", WcOpcode.values(), "IBV_WC_").key("opcode", "The completion's opcode.");
    private static final Key<Long> BYTE_LEN = Values.SIZE.key("byte_len", "How many bytes came.");
    private static final Key<Object> IMM =
            Values.BITS.<Object>map(bits -> bits).or(NONE, NONE).key("imm", "The immediate data, or none.");
    private static final Key<Long> VALUE = Values.BITS.key("value", "What an atomic found.");
    private static final Key<Boolean> GRH = Values.FLAG.key("grh", "Whether the datagram came with a GRH.");
    private static final Key<String> INVALIDATED = Values.NAME.key(
            "invalidated", "Whether the Send invalidated a key; or which, by its number or the name of its memory.");
    private static final Key<Long> VENDOR_ERR = Values.BITS.key("vendor_err", "The adapter's own code for the status.");
    private static final List<Key<Contents>> RECEIVED = List.of(DATA, HEX, PATTERN);

    private CompletionReader() {}

    static List<StepKind> kinds() {
        Form completion = Form.of(QP, CQ, SRQ, STATUS.anyOf(), COUNT, Payloads.TIMES)
                .and(Stream.of(WR_ID, OPCODE, BYTE_LEN, IMM, DATA, HEX, PATTERN, VALUE, GRH, INVALIDATED, VENDOR_ERR)
                        .map(Key::anyOf)
                        .toList());
        return List.of(
                StepKind.expectation("expect_send_wc", "Wait for the next completion of a send queue, and check it.")
                        .reads(completion, keys -> completions(keys, WorkQueue.SEND))
                        .withShorthand(STATUS),
                StepKind.expectation("expect_recv_wc", "Wait for the next completion of a receive, and check it.")
                        .reads(completion, keys -> completions(keys, WorkQueue.RECV))
                        .withShorthand(STATUS));
    }

    private static Step completions(Keys keys, WorkQueue queue) {
        PossibleOutcomes.checkStatus(keys, STATUS);
        PossibleOutcomes.check(
                keys,
                OPCODE,
                opcode -> (opcode == WcOpcode.RECV || opcode == WcOpcode.RECV_RDMA_WITH_IMM)
                        == (queue == WorkQueue.RECV));
        return new ExpectStep.Completions(
                queue,
                keys.optionalRef(QP, Kind.QP),
                keys.optionalRef(CQ, Kind.CQ),
                keys.optionalRef(SRQ, Kind.SRQ),
                keys.count(),
                keys.anyOf(STATUS).isEmpty() || keys.anyOf(STATUS).contains(WcStatus.SUCCESS),
                TemplateReader.withHoles(keys, RECEIVED),
                wanted(keys));
    }

    private static Expected<ExpectStep.Completed> wanted(Keys keys) {
        List<Contents> contents = TemplateReader.hasHoles(keys, RECEIVED) ? List.of() : Payloads.anyOf(keys, RECEIVED);
        List<WcStatus> statuses = keys.has(STATUS) ? keys.anyOf(STATUS) : List.of(WcStatus.SUCCESS);
        return new Expected<>(List.of(
                Expected.Check.anyOf(STATUS.name(), statuses, done -> done.wc().status()),
                keys.check(WR_ID, done -> done.wc().wrId()),
                keys.check(OPCODE, done -> done.wc().opcode()),
                keys.check(GRH, done -> done.wc().hasGrh()),
                invalidated(keys),
                keys.check(VENDOR_ERR, done -> Integer.toUnsignedLong(done.wc().vendorErr())),
                keys.check(BYTE_LEN, done -> done.wc().byteLen()),
                keys.check(IMM, ExpectStep.Completed::imm),
                keys.check(VALUE, ExpectStep.Completed::value),
                new Expected.Check<>(
                        keys.oneOf(RECEIVED).orElse(DATA).name(), contents, done -> done.differenceFrom(contents))));
    }

    private static Expected.Check<ExpectStep.Completed> invalidated(Keys keys) {
        List<Predicate<ExpectStep.Completed>> allowed = keys.anyOf(INVALIDATED.map(text -> invalidates(keys, text)));
        return new Expected.Check<>(
                INVALIDATED.name(),
                keys.anyOf(INVALIDATED),
                done -> allowed.stream().anyMatch(wanted -> wanted.test(done))
                        ? Optional.empty()
                        : Optional.of(
                                done.wc().invalidated().map(String::valueOf).orElse("false")));
    }

    private static Predicate<ExpectStep.Completed> invalidates(Keys keys, String text) {
        if (Units.truthWords().contains(Words.fold(text))) {
            boolean any = Units.bool(text);
            return done -> done.wc().invalidated().isPresent() == any;
        }
        Operand<MemoryKey> key = References.key(keys, text);
        return done -> done.wc().invalidated().equals(Optional.of(key.in(done.player())));
    }
}
