package io.qpsim.actors.internal.runtime;

import static java.util.Objects.requireNonNullElse;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/** The labels that the hosts of a run share. Once raised, one stays so. */
public final class Signals {
    private final Set<String> raised = new HashSet<>();
    private final Map<String, List<Runnable>> sleepers = new HashMap<>();

    public synchronized void raise(String label) {
        raised.add(label);
        requireNonNullElse(sleepers.remove(label), List.<Runnable>of()).forEach(Runnable::run);
    }

    public synchronized boolean isRaised(String label) {
        return raised.contains(label);
    }

    /** The action must only pass a message on. It never runs if the label has been raised already. */
    public synchronized void onRaising(String label, Runnable action) {
        if (!isRaised(label)) {
            sleepers.computeIfAbsent(label, unused -> new ArrayList<>()).add(action);
        }
    }
}
