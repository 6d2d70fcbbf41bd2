package io.qpsim.scenarios.internal.report;

import io.qpsim.wire.Finding;

/** A finding as a row, on the lane of the packet that it is about. */
record FindingItem(long id, long cause, String lane, String about, Finding finding) implements Excerpt.Item {
    @Override
    public Row.Tone tone() {
        return finding.severity() == Finding.Severity.ERROR ? Row.Tone.ERROR : Row.Tone.WARNING;
    }

    @Override
    public boolean isPacket() {
        return false;
    }

    @Override
    public Row toRow() {
        String title = finding.severity() + ": " + finding.message() + " [" + finding.rule() + "]";
        return new Row(id, cause, "", Row.Layer.FAULTS, tone(), lane, null, about, title, "", null);
    }
}
