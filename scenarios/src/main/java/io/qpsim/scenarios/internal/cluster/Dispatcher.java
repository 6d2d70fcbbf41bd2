package io.qpsim.scenarios.internal.cluster;

import io.qpsim.scenarios.internal.explore.SeedRunner;
import io.qpsim.scenarios.internal.explore.Trial;
import java.util.*;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.function.Consumer;
import java.util.function.IntConsumer;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.Behavior;
import org.apache.pekko.actor.typed.javadsl.AbstractBehavior;
import org.apache.pekko.actor.typed.javadsl.ActorContext;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.apache.pekko.actor.typed.javadsl.Behaviors;
import org.apache.pekko.actor.typed.javadsl.Receive;
import org.apache.pekko.cluster.Cluster;
import org.apache.pekko.cluster.ClusterEvent;
import org.apache.pekko.cluster.Member;
import org.apache.pekko.cluster.MemberStatus;

/** Founds the cluster, and lends seeds to the workers that ask. It alone downs members, so no split has two sides. */
final class Dispatcher extends AbstractBehavior<Dispatcher.Command> {
    interface Command {}

    record Begin(String assignment) implements Command {}

    record Submit(SeedRunner.Batch batch, CompletableFuture<List<Trial>> answer) implements Command {}

    record End() implements Command {}

    /** Sends the idle workers away. The others find out by themselves. */
    record Disband(CompletableFuture<Boolean> done) implements Command {}

    private record Changed(ClusterEvent.ClusterDomainEvent event) implements Command {}

    private final Cluster cluster;
    private final String version;
    private final boolean tls;
    private final Consumer<String> log;
    private final IntConsumer threads;
    /** The threads of each node that has our version, whether it has joined yet or not. */
    private final Map<Long, Integer> greeted = new HashMap<>();

    private final Set<Long> refused = new HashSet<>();
    private final Set<Long> members = new HashSet<>();
    private final Map<Message.Hand, ActorRef<Message>> idle = new LinkedHashMap<>();
    private int jobs;
    private Job job = new Job(0, "");

    private Dispatcher(ActorContext<Command> context, Node node, Consumer<String> log, IntConsumer threads) {
        super(context);
        version = node.version();
        tls = node.tls().isPresent();
        this.log = log;
        this.threads = threads;
        cluster = Cluster.get(context.getSystem());
        cluster.subscribe(
                Adapter.toClassic(context.messageAdapter(ClusterEvent.ClusterDomainEvent.class, Changed::new)),
                ClusterEvent.initialStateAsEvents(),
                ClusterEvent.MemberEvent.class,
                ClusterEvent.UnreachableMember.class);
        cluster.join(cluster.selfAddress());
        countThreads();
    }

    /** {@code threads} hears how many the workers have together, whenever that changes. */
    static Behavior<Command> create(Node node, Consumer<String> log, IntConsumer threads) {
        return Behaviors.setup(context -> new Dispatcher(context, node, log, threads));
    }

    @Override
    public Receive<Command> createReceive() {
        return newReceiveBuilder()
                .onMessage(Begin.class, begin -> after(() -> job = new Job(++jobs, begin.assignment)))
                .onMessage(Submit.class, submit -> after(() -> job.add(submit.batch, submit.answer)))
                .onMessage(End.class, end -> after(job::end))
                .onMessage(Disband.class, disband -> after(() -> disband(disband)))
                .onMessage(Changed.class, changed -> after(() -> onChange(changed.event)))
                .onMessage(Message.Hello.class, hello -> after(() -> greet(hello)))
                .onMessage(Message.Pull.class, pull -> after(() -> onPull(pull)))
                .onMessage(
                        Message.Fetch.class,
                        fetch -> after(() -> fetch.replyTo().tell(job.piece(fetch.job(), fetch.offset()))))
                .build();
    }

    /** Any message may have brought seeds and an idle thread together. */
    private Behavior<Command> after(Runnable action) {
        action.run();
        idle.entrySet().removeIf(asker -> {
            Optional<Message.Work> work =
                    members.contains(asker.getKey().node()) ? job.lendTo(asker.getKey()) : Optional.empty();
            work.ifPresent(asker.getValue()::tell);
            return work.isPresent();
        });
        return this;
    }

    private void greet(Message.Hello hello) {
        if (version.equals(hello.version())) {
            greeted.putIfAbsent(hello.node(), hello.threads());
        } else if (refused.add(hello.node())) {
            log.accept("refused worker " + Node.describe(hello.replyTo().path().address()) + ": it runs "
                    + hello.version() + ", and this is " + version);
        }
        hello.replyTo().tell(new Message.Greeting(version));
    }

    private void onPull(Message.Pull pull) {
        if (greeted.containsKey(pull.hand().node())) {
            job.takeBack(
                    pull.hand(),
                    pull.done(),
                    Node.describe(pull.replyTo().path().address()));
            idle.put(pull.hand(), pull.replyTo());
        } else {
            pull.replyTo().tell(new Message.Dismissed());
        }
    }

    private void onChange(ClusterEvent.ClusterDomainEvent event) {
        if (event instanceof ClusterEvent.UnreachableMember lost) {
            cluster.down(lost.member().address());
            remove(lost.member(), "is lost");
        } else if (event instanceof ClusterEvent.MemberEvent change) {
            Member member = change.member();
            long node = member.uniqueAddress().longUid();
            if (!Set.of(MemberStatus.joining(), MemberStatus.weaklyUp(), MemberStatus.up())
                    .contains(member.status())) {
                remove(member, "has left");
            } else if (greeted.containsKey(node) && members.add(node)) {
                log.accept(
                        "worker " + Node.describe(member.address()) + " has joined, with --jobs " + greeted.get(node));
                countThreads();
            }
        }
    }

    private void remove(Member member, String how) {
        long node = member.uniqueAddress().longUid();
        greeted.remove(node);
        idle.keySet().removeIf(hand -> hand.node() == node);
        job.takeBackFrom(node);
        if (members.remove(node)) {
            log.accept("worker " + Node.describe(member.address()) + " " + how + "; its seeds will be run again");
            countThreads();
        }
    }

    private void countThreads() {
        threads.accept(
                members.stream().mapToInt(node -> greeted.getOrDefault(node, 0)).sum());
        if (members.isEmpty()) {
            log.accept("waiting for a worker; start one with: qpsim worker "
                    + (tls ? "--tls DIR --listen ADDRESS " : "") + "--join " + Node.describe(cluster.selfAddress()));
        }
    }

    private void disband(Disband disband) {
        idle.values().forEach(asker -> asker.tell(new Message.Dismissed()));
        idle.clear();
        greeted.clear();
        members.clear();
        disband.done.complete(true);
    }
}
