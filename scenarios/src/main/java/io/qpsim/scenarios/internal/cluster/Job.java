package io.qpsim.scenarios.internal.cluster;

import io.qpsim.scenarios.internal.explore.SeedRunner;
import io.qpsim.scenarios.internal.explore.Trial;
import io.qpsim.scenarios.internal.yaml.InputError;
import java.util.*;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import org.jspecify.annotations.Nullable;

/** The seeds of one assignment. Each unfinished batch is either waiting, or lent to exactly one thread. */
final class Job {
    /** Escaping at most doubles it, and an Artery frame holds 256 KiB. */
    private static final int PIECE = 100_000;

    private record Order(SeedRunner.Batch batch, List<Trial> trials, CompletableFuture<List<Trial>> answer) {
        long next() {
            return batch.first() + trials.size();
        }

        int left() {
            return batch.count() - trials.size();
        }
    }

    private final int id;
    private final String assignment;
    /** The lowest seeds go first, because the search waits for them. */
    private final Queue<Order> waiting = new PriorityQueue<>(Comparator.comparingLong(Order::next));

    private final Map<Message.Hand, Order> lent = new HashMap<>();
    private boolean over;

    Job(int id, String assignment) {
        this.id = id;
        this.assignment = assignment;
    }

    void add(SeedRunner.Batch batch, CompletableFuture<List<Trial>> answer) {
        waiting.add(new Order(batch, new ArrayList<>(), answer));
        if (over) {
            end();
        }
    }

    Optional<Message.Work> lendTo(Message.Hand hand) {
        return Optional.ofNullable(waiting.poll()).map(order -> {
            lent.put(hand, order);
            return new Message.Work(id, assignment.length(), order.next(), order.left());
        });
    }

    /** What the thread has not done waits again. That is all of it, if it never heard of the loan. */
    void takeBack(Message.Hand hand, Message.@Nullable Done done, String worker) {
        Order order = lent.remove(hand);
        if (order == null) {
            return;
        }
        if (done != null && done.job() == id && done.first() == order.next()) {
            Message.Trouble trouble = done.trouble();
            if (trouble != null) {
                String text = "worker " + worker + ": " + trouble.text().replaceAll("[\\p{Cc}&&[^\n\t]]", " ");
                order.answer.completeExceptionally(
                        trouble.bug() ? new IllegalStateException(text) : new InputError(text));
                return;
            }
            done.outcomes().stream()
                    .limit(order.left())
                    .forEach(outcome -> order.trials.add(new Trial(
                            order.next(),
                            outcome.ordering(),
                            Optional.ofNullable(outcome.failure()),
                            Optional.ofNullable(outcome.excuse()),
                            outcome.skippedCount(),
                            Optional.ofNullable(outcome.skipped()),
                            outcome.findings())));
        }
        if (order.left() == 0) {
            order.answer.complete(order.trials);
        } else {
            waiting.add(order);
        }
    }

    void takeBackFrom(long node) {
        lent.keySet().stream()
                .filter(hand -> hand.node() == node)
                .toList()
                .forEach(hand -> waiting.add(lent.remove(hand)));
    }

    Message.Piece piece(int job, int offset) {
        boolean known = job == id && offset >= 0 && offset < assignment.length();
        return new Message.Piece(
                known ? assignment.substring(offset, Math.min(assignment.length(), offset + PIECE)) : "");
    }

    /** Answers every batch with what is done of it. */
    void end() {
        over = true;
        waiting.addAll(lent.values());
        waiting.forEach(order -> order.answer.complete(order.trials));
        waiting.clear();
        lent.clear();
    }
}
