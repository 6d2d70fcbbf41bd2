package io.qpsim.scenarios.internal.file;

import static io.qpsim.scenarios.internal.file.CommonKeys.COUNT;
import static io.qpsim.scenarios.internal.file.CommonKeys.CQ;
import static io.qpsim.scenarios.internal.file.CommonKeys.QP;
import static io.qpsim.scenarios.internal.file.CommonKeys.SRQ;
import static io.qpsim.scenarios.internal.file.CommonKeys.WR_ID;
import static io.qpsim.scenarios.internal.file.Payloads.DATA;
import static io.qpsim.scenarios.internal.file.Payloads.HEX;
import static io.qpsim.scenarios.internal.file.Payloads.PATTERN;

import io.qpsim.codes.WcStatus;
import io.qpsim.codes.WorkQueue;
import io.qpsim.scenarios.internal.run.Activity;
import io.qpsim.scenarios.internal.run.Application;
import io.qpsim.scenarios.internal.run.Contents;
import io.qpsim.scenarios.internal.run.Kind;
import io.qpsim.scenarios.internal.run.Ref;
import io.qpsim.scenarios.internal.run.Step;
import io.qpsim.scenarios.internal.run.StepFailure;
import io.qpsim.scenarios.internal.schema.Form;
import io.qpsim.scenarios.internal.schema.Key;
import io.qpsim.scenarios.internal.schema.Value;
import io.qpsim.verbs.WcOpcode;
import io.qpsim.verbs.WorkCompletion;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/** The steps that wait for work completions. */
final class CompletionSteps {
    private static final String NONE = "none";

    private static final Key<WcStatus> STATUS = Values.STATUS.key("status", "The completion's status (SUCCESS).");
    private static final Key<WcOpcode> OPCODE =
            Value.words("wc_opcode", "opcode", WcOpcode.values(), "IBV_WC_").key("opcode", "The completion's opcode.");
    private static final Key<Long> BYTE_LEN = Values.SIZE.key("byte_len", "How many bytes came.");
    private static final Key<Object> IMM =
            Values.BITS.<Object>map(bits -> bits).or(NONE, NONE).key("imm", "The immediate data, or none.");
    private static final Key<Long> VALUE = Values.BITS.key("value", "What an atomic found.");
    private static final Key<Boolean> GRH = Values.FLAG.key("grh", "Whether the datagram came with a GRH.");
    private static final Key<Boolean> INVALIDATED =
            Values.FLAG.key("invalidated", "Whether the Send invalidated a key.");
    private static final List<Key<Contents>> RECEIVED = List.of(DATA, HEX, PATTERN);

    private CompletionSteps() {}

    /** A completion and the memory that its request named. */
    private record Completed(WorkCompletion wc, Contents.Source memory) {}

    static List<StepKind> kinds() {
        Form completion = Form.of(QP, CQ, SRQ, STATUS.anyOf(), COUNT)
                .and(Stream.of(WR_ID, OPCODE, BYTE_LEN, IMM, DATA, HEX, PATTERN, VALUE, GRH, INVALIDATED)
                        .map(Key::anyOf)
                        .toList());
        return List.of(
                StepKind.expectation(
                                "expect_send_wc",
                                "Wait for the next completion of a send queue, and check it.",
                                completion,
                                keys -> completions(keys, WorkQueue.SEND))
                        .withShorthand(STATUS),
                StepKind.expectation(
                                "expect_recv_wc",
                                "Wait for the next completion of a receive, and check it.",
                                completion,
                                keys -> completions(keys, WorkQueue.RECV))
                        .withShorthand(STATUS));
    }

    private static Step completions(Keys keys, WorkQueue queue) {
        Possible.checkStatus(keys, STATUS);
        Possible.check(
                keys,
                OPCODE,
                opcode -> (opcode == WcOpcode.RECV || opcode == WcOpcode.RECV_RDMA_WITH_IMM)
                        == (queue == WorkQueue.RECV));
        Optional<Ref<Application.Qp>> qpRef = keys.optionalRef(QP, Kind.QP);
        Optional<Ref<Application.Cq>> cqRef = keys.optionalRef(CQ, Kind.CQ);
        Optional<Ref<Application.Srq>> srqRef = keys.optionalRef(SRQ, Kind.SRQ);
        long count = keys.optional(COUNT).orElse(1L);
        boolean maySucceed = keys.anyOf(STATUS).isEmpty() || keys.anyOf(STATUS).contains(WcStatus.SUCCESS);
        Optional<Template> template = Template.withHoles(keys, RECEIVED);
        Expected<Completed> matcher =
                completionMatcher(keys, template.isPresent() ? List.of() : Payloads.anyOf(keys, RECEIVED));
        return player -> {
            Application application = player.application();
            Optional<Application.Qp> qp = qpRef.map(application::qp);
            Optional<Application.Srq> srq = srqRef.map(player.board()::get);
            Application.Cq cq = cqRef.map(application::cq)
                    .or(() -> qp.map(named -> queue == WorkQueue.SEND ? named.sendCq : named.recvCq))
                    .or(() -> srq.map(named -> named.cq))
                    .orElseGet(() -> application.defaultCq(queue));
            Predicate<WorkCompletion> wanted = wc -> wc.queue() == queue
                    && (qp.isEmpty() || wc.qp().equals(qp.get().verbs))
                    && (srq.isEmpty() || wc.srq().equals(Optional.of(srq.get().verbs)));
            return Activity.each(
                    count,
                    () -> queue == WorkQueue.RECV
                            ? "a receive completion " + matcher
                            : "a send completion " + matcher
                                    + (application.buffers.endsUnsignaled(qp.map(named -> named.verbs))
                                            ? ", but the last request is unsignaled, and gives none if it succeeds"
                                            : ""),
                    () -> cq.completions().take(wanted),
                    wc -> {
                        Completed done = new Completed(
                                wc,
                                (offset, length) -> application
                                        .buffers
                                        .reader(wc.request().sges())
                                        .read(grhRoom(wc) + offset, length));
                        try {
                            matcher.require(done, wc);
                        } catch (StepFailure unlike) {
                            throw wc.status() == WcStatus.SUCCESS && maySucceed ? unlike.ofWrongData() : unlike;
                        }
                        template.ifPresent(layout -> layout.require(player, done.memory, bytesHeld(done)));
                        application.buffers.release(wc);
                        if (wc.status() != WcStatus.SUCCESS) {
                            player.observedFailureOf(wc.qp());
                        }
                    });
        };
    }

    private static Expected<Completed> completionMatcher(Keys keys, List<Contents> contents) {
        return new Expected<Completed>(keys)
                .anyOf(
                        STATUS,
                        keys.has(STATUS) ? keys.anyOf(STATUS) : List.of(WcStatus.SUCCESS),
                        done -> done.wc.status())
                .field(WR_ID, done -> done.wc.wrId())
                .field(OPCODE, done -> done.wc.opcode())
                .field(GRH, done -> done.wc.hasGrh())
                .field(INVALIDATED, done -> done.wc.invalidated().isPresent())
                .field(BYTE_LEN, done -> done.wc.byteLen())
                .field(
                        IMM,
                        done -> done.wc.imm().isPresent()
                                ? (Object) done.wc.imm().getAsLong()
                                : NONE)
                .field(
                        VALUE,
                        done -> bytesHeld(done) == Long.BYTES
                                ? (Object) Long.reverseBytes(
                                        done.memory.read(0, Long.BYTES).i64(0))
                                : NONE)
                .check(
                        keys.oneOf(RECEIVED).orElse(DATA),
                        contents,
                        done -> Payloads.difference(contents, wanted -> differenceOf(done, wanted)));
    }

    private static Optional<String> differenceOf(Completed done, Contents wanted) {
        long held = bytesHeld(done);
        return held == wanted.length()
                ? wanted.differenceFrom(done.memory)
                : Optional.of(held + " bytes, " + done.memory.read(0, (int) Math.min(held, 32)));
    }

    /** A Write with Immediate uses a receive but not its buffer. */
    private static long bytesHeld(Completed done) {
        return done.wc.opcode() == WcOpcode.RECV_RDMA_WITH_IMM ? 0 : done.wc.byteLen() - grhRoom(done.wc);
    }

    private static int grhRoom(WorkCompletion wc) {
        return wc.source().isPresent() ? 40 : 0;
    }
}
