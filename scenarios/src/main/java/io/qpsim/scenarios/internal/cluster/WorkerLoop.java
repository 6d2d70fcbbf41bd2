package io.qpsim.scenarios.internal.cluster;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.qpsim.config.SettingException;
import io.qpsim.scenarios.internal.explore.Trial;
import io.qpsim.scenarios.internal.yaml.InputError;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.*;
import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.LongFunction;
import org.jspecify.annotations.Nullable;
import scala.concurrent.duration.Deadline;
import scala.concurrent.duration.FiniteDuration;

/** What a worker's threads do during one membership: pull seeds, run them, and report with the next pull. */
final class WorkerLoop {
    /** A slow batch is reported in parts, so that little is lost with a worker, or at the end of {@code --for}. */
    private static final FiniteDuration TURN = FiniteDuration.create(1, TimeUnit.SECONDS);

    private static final int LONGEST_TROUBLE = 20_000;

    private record Opened(int job, LongFunction<Trial> subject) {}

    private final Membership membership;
    private final boolean allowsExec;
    private @Nullable Opened opened;

    WorkerLoop(Membership membership, boolean allowsExec) {
        this.allowsExec = allowsExec;
        this.membership = membership;
    }

    void work(int thread) {
        Message.Hand hand = new Message.Hand(membership.node(), thread);
        Message.Done done = null;
        while (!membership.isOver()) {
            Message.Done last = done;
            if (membership.ask(replyTo -> new Message.Pull(hand, last, replyTo)).orElse(null)
                    instanceof Message.Work work) {
                done = run(work);
            }
        }
    }

    private Message.Done run(Message.Work work) {
        List<Message.Outcome> outcomes = new ArrayList<>();
        Message.Trouble trouble = null;
        try {
            subjectOf(work).ifPresent(subject -> {
                Deadline turn = TURN.fromNow();
                do {
                    Trial trial = subject.apply(work.first() + outcomes.size());
                    outcomes.add(new Message.Outcome(
                            trial.ordering(),
                            trial.failure().map(WorkerLoop::digest).orElse(null),
                            trial.excuse().orElse(null),
                            trial.skippedCount(),
                            trial.skipped().orElse(null),
                            trial.findings()));
                } while (outcomes.size() < work.count() && turn.hasTimeLeft());
            });
        } catch (RuntimeException | Error e) {
            trouble = troubleOf(e);
        }
        return new Message.Done(work.job(), work.first(), outcomes, trouble);
    }

    /** One thread fetches it for all. Empty if the job or the membership ends first. */
    private synchronized Optional<LongFunction<Trial>> subjectOf(Message.Work work) {
        if (opened == null || opened.job != work.job()) {
            StringBuilder text = new StringBuilder();
            while (text.length() < Math.min(work.length(), Assignment.MOST_LENGTH)) {
                Message answer = membership
                        .ask(replyTo -> new Message.Fetch(work.job(), text.length(), replyTo))
                        .orElse(null);
                if (membership.isOver() || new Message.Piece("").equals(answer)) {
                    return Optional.empty();
                }
                if (answer instanceof Message.Piece piece) {
                    text.append(piece.text());
                }
            }
            opened = new Opened(work.job(), Assignment.decode(text.toString()).open(allowsExec));
        }
        return Optional.of(opened.subject);
    }

    private static Message.Trouble troubleOf(Throwable thrown) {
        if (thrown instanceof OutOfMemoryError || thrown.getCause() instanceof OutOfMemoryError) {
            return new Message.Trouble("out of memory; give it more with JAVA_OPTS=-Xmx4g, or fewer --jobs", false);
        }
        boolean bug = !(thrown instanceof InputError || thrown instanceof SettingException);
        StringWriter stack = new StringWriter();
        thrown.printStackTrace(new PrintWriter(stack));
        String text = bug ? stack.toString() : String.valueOf(thrown.getMessage());
        return new Message.Trouble(text.substring(0, Math.min(text.length(), LONGEST_TROUBLE)), bug);
    }

    private static String digest(String likeness) {
        try {
            return HexFormat.of().formatHex(MessageDigest.getInstance("SHA-256").digest(likeness.getBytes(UTF_8)));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("every Java has SHA-256", e);
        }
    }
}
