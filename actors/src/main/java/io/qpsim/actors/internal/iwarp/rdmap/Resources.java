package io.qpsim.actors.internal.iwarp.rdmap;

import io.qpsim.actors.internal.adapter.WorkQueues;
import io.qpsim.actors.internal.memory.Accessor;
import io.qpsim.actors.internal.memory.HostMemory;
import io.qpsim.config.internal.DeviceProfile;

/** What a stream works with. They are its QP's, and outlive it. */
public record Resources(DeviceProfile profile, HostMemory memory, Accessor accessor, WorkQueues queues) {}
