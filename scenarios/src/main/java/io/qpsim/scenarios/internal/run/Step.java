package io.qpsim.scenarios.internal.run;

import java.util.List;

/** Something that a host does. It holds no state, so that it can run many times and on many hosts. */
public interface Step {
    Activity start(Player player);

    /** One step as the file has it. */
    record Entry(String name, int line, boolean isExpectation) {
        /** Whether time alone ends it, and it does nothing meanwhile. */
        boolean onlyPassesTime() {
            return name.equals("sleep") || name.equals("expect_quiet");
        }
    }

    /** The steps that it is made of, each once. */
    default List<Entry> entries() {
        return List.of();
    }

    /** A step that never waits. */
    interface Instant extends Step {
        void run(Player player);

        @Override
        default Activity start(Player player) {
            run(player);
            return Activity.DONE;
        }
    }
}
