/**
 * The Java API: simulations, hosts, and the objects of verbs and rdma_cm. Only the calls that say that they wait let
 * virtual time pass. Do not implement its interfaces, but for {@link io.qpsim.verbs.Node.Task}, or extend its classes.
 *
 * <p>Here and in qpsim's other packages, later versions may add methods to interfaces, constants to enums, subtypes to
 * sealed interfaces, and components to records, whose present constructors stay. So give a switch a default, and read a
 * record through its accessors, not with a record pattern.
 */
@NullMarked
package io.qpsim.verbs;

import org.jspecify.annotations.NullMarked;
