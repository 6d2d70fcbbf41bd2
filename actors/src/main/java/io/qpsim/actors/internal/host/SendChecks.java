package io.qpsim.actors.internal.host;

import io.qpsim.codes.Errno;
import io.qpsim.config.internal.DeviceProfile;
import io.qpsim.verbs.Operation;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.WcOpcode;

/** What an iWARP provider refuses at the post. */
final class SendChecks {
    private SendChecks() {}

    /** Returns whether the data is to be copied now. */
    static boolean check(SendRequest request, DeviceProfile profile) {
        Operation operation = request.operation();
        WcOpcode opcode = operation.opcode();
        boolean carriesData = opcode == WcOpcode.SEND || opcode == WcOpcode.RDMA_WRITE;
        boolean immediate = operation instanceof Operation.SendWithImm || operation instanceof Operation.WriteWithImm;
        boolean atomic = !carriesData && opcode != WcOpcode.RDMA_READ;
        Checks.require(
                profile.rdmap().extensions() || !(immediate || atomic),
                Errno.EINVAL,
                "this adapter has no atomics or immediate data");
        Checks.require(
                !(operation instanceof Operation.SendWithImm) || request.length() == 0,
                Errno.EINVAL,
                "iWARP has no Send with both a payload and immediate data");
        Checks.require(
                opcode != WcOpcode.RDMA_READ || request.sges().size() <= 1,
                Errno.EINVAL,
                "an iWARP Read has one sink SGE");
        boolean inline = request.has(SendRequest.Flag.INLINE);
        if (inline) {
            Checks.require(carriesData, Errno.EINVAL, "only a Send or a Write can be inline");
            Checks.requireWithin(request.length(), 0, profile.limits().inline(), "the size of inline data");
        }
        return inline;
    }
}
