package io.qpsim.actors.internal.device;

import io.qpsim.actors.internal.qp.QpActor;
import io.qpsim.actors.internal.terminate.Terminator;
import io.qpsim.actors.internal.terminate.Trouble;
import io.qpsim.streams.internal.port.DeframingStage;
import io.qpsim.streams.internal.port.FramingPipeline;
import io.qpsim.streams.internal.port.FramingStage;
import io.qpsim.trace.EventId;
import java.util.List;

/** Routes what leaves the framing pipeline: FPDUs to the device, segments to their QP, and faults to the Terminator. */
record PipelineOutlets(Adapter adapter) implements FramingPipeline.Outlets<RdmaStream> {
    @Override
    public void framed(FramingStage.Train<RdmaStream, FramingStage.Framed> train) {
        adapter.device.tell(new Device.Framed(train), train.cause());
    }

    @Override
    public void deframed(List<DeframingStage.Output<RdmaStream>> train) {
        train.get(0).stream().qp().tell(new QpActor.Inbound(train), EventId.NONE);
    }

    @Override
    public void faulted(DeframingStage.Output<RdmaStream> output) {
        adapter.terminator.tell(
                output instanceof DeframingStage.Faulted<RdmaStream> faulted
                        ? new Terminator.Raise(output.stream(), new Trouble.Detected(faulted.fault()), false)
                        : new Terminator.Discarded(output.stream()),
                output.cause());
    }

    @Override
    public void crashed(Throwable bug) {
        adapter.site.run().fail(bug);
    }
}
