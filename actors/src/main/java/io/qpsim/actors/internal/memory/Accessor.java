package io.qpsim.actors.internal.memory;

import io.qpsim.verbs.Access;
import java.util.Set;

/**
 * Who touches memory.
 *
 * @param qp the number of the QP on its host, from 1
 * @param rights what the QP lets its peer do
 */
public record Accessor(Domain domain, long qp, Set<Access> rights) {
    public static final Set<Access> EVERY_REMOTE_RIGHT =
            Set.of(Access.REMOTE_WRITE, Access.REMOTE_READ, Access.REMOTE_ATOMIC);
}
