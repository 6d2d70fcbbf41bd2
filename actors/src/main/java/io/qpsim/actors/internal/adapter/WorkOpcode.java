package io.qpsim.actors.internal.adapter;

import io.qpsim.verbs.Operation;
import io.qpsim.verbs.SendRequest;
import io.qpsim.verbs.WcOpcode;

/** What each operation needs and does, on every transport: {@code ibv_wr_opcode}, with its properties. */
public enum WorkOpcode {
    SEND(Operation.Send.class, WcOpcode.SEND, Buffer.READ, true),
    SEND_WITH_IMM(Operation.SendWithImm.class, WcOpcode.SEND, Buffer.READ, true),
    SEND_WITH_INV(Operation.SendWithInvalidate.class, WcOpcode.SEND, Buffer.READ, true),
    RDMA_WRITE(Operation.Write.class, WcOpcode.RDMA_WRITE, Buffer.READ, false),
    RDMA_WRITE_WITH_IMM(Operation.WriteWithImm.class, WcOpcode.RDMA_WRITE, Buffer.READ, true),
    RDMA_READ(Operation.Read.class, WcOpcode.RDMA_READ, Buffer.FILLED, false),
    FETCH_ADD(Operation.FetchAdd.class, WcOpcode.FETCH_ADD, Buffer.FILLED, false),
    CMP_SWAP(Operation.CmpSwap.class, WcOpcode.COMP_SWAP, Buffer.FILLED, false),
    BIND_MW(Operation.BindWindow.class, WcOpcode.BIND_MW, Buffer.NONE, false),
    LOCAL_INV(Operation.LocalInvalidate.class, WcOpcode.LOCAL_INV, Buffer.NONE, false);

    /**
     * What the adapter does with the request's buffer. One that is filled awaits a response; with none, nothing is
     * sent.
     */
    public enum Buffer {
        READ,
        FILLED,
        NONE
    }

    private static final WorkOpcode[] ALL = values();

    public final WcOpcode completion;
    public final Buffer buffer;
    /** Whether it takes one of the peer's receives. */
    public final boolean usesReceive;

    private final Class<? extends Operation> type;

    WorkOpcode(Class<? extends Operation> type, WcOpcode completion, Buffer buffer, boolean usesReceive) {
        this.type = type;
        this.completion = completion;
        this.buffer = buffer;
        this.usesReceive = usesReceive;
    }

    public static WorkOpcode of(Operation operation) {
        for (WorkOpcode opcode : ALL) {
            if (opcode.type == operation.getClass()) {
                return opcode;
            }
        }
        throw new IllegalArgumentException(operation + " has no opcode");
    }

    public static WorkOpcode of(SendRequest request) {
        return of(request.operation());
    }
}
