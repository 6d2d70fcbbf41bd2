package io.qpsim.scenarios.internal.run;

import static java.util.Objects.requireNonNullElse;

import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/** What the hosts of a run know of each other: the exchange that real programs make out of band. It is a monitor. */
public final class Board {
    private final Map<Ref<?>, Object> objects = new HashMap<>();
    private final Map<Ref<?>, Set<Player>> waiting = new HashMap<>();

    public synchronized <T> void put(Ref<T> ref, T object) {
        objects.put(ref, object);
        requireNonNullElse(waiting.remove(ref), Set.<Player>of()).forEach(Player::wake);
    }

    public synchronized <T> Optional<T> find(Ref<T> ref) {
        return Optional.ofNullable(objects.get(ref)).map(ref.kind().type()::cast);
    }

    public synchronized void remove(Ref<?> ref) {
        objects.remove(ref);
    }

    /** A host has rebooted. What it had told its peers stands, though it may be stale, until it says otherwise. */
    synchronized void forget(String host) {
        objects.keySet()
                .removeIf(ref -> ref.host().equals(host)
                        && !List.of(Kind.MEMORY, Kind.OFFER, Kind.READY).contains(ref.kind()));
    }

    /** If not, the player is woken when it is. */
    synchronized boolean isThere(Ref<?> ref, Player player) {
        boolean there = objects.containsKey(ref);
        if (!there) {
            waiting.computeIfAbsent(ref, unused -> new LinkedHashSet<>()).add(player);
        }
        return there;
    }
}
