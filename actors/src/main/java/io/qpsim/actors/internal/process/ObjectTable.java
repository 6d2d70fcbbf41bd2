package io.qpsim.actors.internal.process;

import static java.util.Objects.requireNonNull;
import static java.util.stream.Collectors.joining;

import io.qpsim.actors.internal.host.HostActor;
import io.qpsim.codes.Errno;
import io.qpsim.config.internal.Units;
import io.qpsim.verbs.VerbsException;
import java.util.Comparator;
import java.util.IdentityHashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.OptionalLong;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** The verbs objects of one process, by the addresses of the structures that it has for them. */
final class ObjectTable {
    /** Something that the program has made, and that goes when it does. They go in this order. */
    enum Kind {
        ID("connection id"),
        QP("QP"),
        SRQ("SRQ"),
        WINDOW("memory window"),
        REGION("memory region"),
        AH("address handle"),
        XRCD("XRC domain"),
        CQ("CQ"),
        CHANNEL("completion channel"),
        EVENT_CHANNEL("event channel"),
        PD("PD"),
        CONTEXT("device context");

        final String noun;

        Kind(String noun) {
            this.noun = noun;
        }
    }

    /** The name of a kind with the type of its objects. */
    record Type<T>(Kind kind, Class<T> type) {}

    private static final class Entry {
        final Kind kind;
        final Object object;
        final Object verbs;
        final Runnable release;
        OptionalLong destroyedAt = OptionalLong.empty();
        boolean isOfTheLibrary;

        Entry(Kind kind, Object object, Object verbs, Runnable release) {
            this.kind = kind;
            this.object = object;
            this.verbs = verbs;
            this.release = release;
        }
    }

    private final HostActor host;
    private final Optional<ObjectTable> parent;
    private final Map<Long, Entry> byAddress = new LinkedHashMap<>();
    private final IdentityHashMap<Object, Long> addresses = new IdentityHashMap<>();

    /** A fork has the structures of its parent too. */
    ObjectTable(HostActor host, Optional<ObjectTable> parent) {
        this.host = host;
        this.parent = parent;
    }

    /** {@code verbs} is the object by which events name it. */
    <T> void put(long address, Type<T> type, T object, Object verbs, Runnable release) {
        byAddress.remove(address);
        byAddress.put(address, new Entry(type.kind, object, verbs, release));
        addresses.put(verbs, address);
    }

    /** @throws Misuse unless it is such an object, and has not been destroyed */
    <T> T get(long address, Type<T> type) {
        return type.type.cast(entry(address, type.kind).object);
    }

    <T> Optional<T> unlessNull(long address, Type<T> type) {
        return address == 0 ? Optional.empty() : Optional.of(get(address, type));
    }

    <T> List<T> all(Type<T> type) {
        return byAddress.values().stream()
                .filter(entry -> entry.kind == type.kind && entry.destroyedAt.isEmpty())
                .map(entry -> type.type.cast(entry.object))
                .toList();
    }

    /** librdmacm has made it for its own use, and keeps it. */
    void setAside(long address) {
        requireNonNull(byAddress.get(address)).isOfTheLibrary = true;
    }

    /** Such as "1 QP, 2 CQs". Empty if the program has destroyed all that it made. */
    String describeLeft(Predicate<Kind> which) {
        return byAddress.values().stream()
                .filter(entry -> entry.destroyedAt.isEmpty() && !entry.isOfTheLibrary && which.test(entry.kind))
                .collect(Collectors.groupingBy(entry -> entry.kind, TreeMap::new, Collectors.counting()))
                .entrySet()
                .stream()
                .map(left -> left.getValue() + " " + left.getKey().noun + (left.getValue() == 1 ? "" : "s"))
                .collect(joining(", "));
    }

    /** 0 if the object is not this process's. */
    long addressOf(Object verbs) {
        Long address = addresses.get(verbs);
        return address != null
                ? address
                : parent.map(table -> table.addressOf(verbs)).orElse(0L);
    }

    boolean holds(Object verbs) {
        return addresses.containsKey(verbs);
    }

    /** The entry stays until its address is used again, so that a later use can be named. */
    void onDestroyed(long address, Type<?> type) {
        forget(entry(address, type.kind));
    }

    /** Destroys an object whose call has nothing more to it. */
    Reply destroy(long address, Type<?> type) {
        Entry entry = entry(address, type.kind);
        entry.release.run();
        forget(entry);
        return Reply.of();
    }

    void releaseAll(Predicate<Kind> which) {
        List<Entry> left = byAddress.values().stream()
                .filter(entry -> entry.destroyedAt.isEmpty() && which.test(entry.kind))
                .sorted(Comparator.comparing(entry -> entry.kind))
                .toList();
        left.forEach(this::forget);
        List<Entry> busy = left.stream()
                .filter(entry -> entry.kind.compareTo(Kind.QP) > 0 || !release(entry))
                .toList();
        // A QP lets go of its queues a moment after it is destroyed. A timer fires when that is over.
        if (!busy.isEmpty()) {
            host.timer(() -> busy.forEach(ObjectTable::release)).startAt(host.now());
        }
    }

    private static boolean release(Entry entry) {
        try {
            entry.release.run();
            return true;
        } catch (VerbsException refused) {
            return refused.errno() != Errno.EBUSY;
        }
    }

    private void forget(Entry entry) {
        entry.destroyedAt = OptionalLong.of(host.now());
        addresses.remove(entry.verbs);
    }

    private Entry entry(long address, Kind kind) {
        Entry entry = byAddress.get(address);
        if (entry == null && parent.isPresent()) {
            return parent.get().entry(address, kind);
        }
        if (entry == null || entry.kind != kind) {
            throw new Misuse((address == 0
                            ? "a null pointer"
                            : entry == null
                                    ? "the bad pointer 0x" + Long.toHexString(address)
                                    : "its " + entry.kind.noun)
                    + " in place of its " + kind.noun);
        }
        if (entry.destroyedAt.isPresent()) {
            throw new Misuse(
                    "its " + kind.noun + ", which it had destroyed at " + Units.format(entry.destroyedAt.getAsLong()));
        }
        return entry;
    }
}
