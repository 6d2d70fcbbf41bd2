package io.qpsim.streams;

import static org.assertj.core.api.Assertions.assertThat;

import io.qpsim.streams.internal.inspect.capture.CaptureReader;
import io.qpsim.streams.internal.inspect.capture.Frame;
import io.qpsim.wire.Bytes;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Files;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/** Reads the shared captures, and writes frames as a new one. */
public final class Captures {
    private Captures() {}

    public static byte[] file(String name) throws IOException {
        return Files.readAllBytes(SharedFolder.path("captures/" + name));
    }

    public static Optional<CaptureReader> open(byte[] file) throws IOException {
        return CaptureReader.open(CaptureReader.peekable(new ByteArrayInputStream(file)));
    }

    public static List<Frame> frames(String name) throws IOException {
        return frames(file(name));
    }

    public static List<Frame> frames(byte[] file) throws IOException {
        CaptureReader reader = open(file).orElseThrow();
        List<Frame> frames = new ArrayList<>();
        for (Frame frame = reader.next(); frame != null; frame = reader.next()) {
            frames.add(frame);
        }
        assertThat(reader.damage()).isEmpty();
        return frames;
    }

    /** A big-endian pcap file with the link type of the first frame. */
    public static byte[] pcap(List<Frame> frames) {
        ByteArrayOutputStream out = new ByteArrayOutputStream();
        out.writeBytes(Bytes.hex("a1b23c4d 00020004 00000000 00000000 00040000").toArray());
        out.writeBytes(ByteBuffer.allocate(4)
                .putInt(frames.isEmpty() ? 1 : frames.get(0).linkType())
                .array());
        for (Frame frame : frames) {
            out.writeBytes(ByteBuffer.allocate(16)
                    .putLong(0)
                    .putInt(frame.bytes().length())
                    .putInt(frame.bytes().length() + frame.missing())
                    .array());
            out.writeBytes(frame.bytes().toArray());
        }
        return out.toByteArray();
    }

    public static Frame frame(int linkType, Bytes bytes) {
        return new Frame(0, 0, linkType, bytes, 0);
    }

    public static Frame snapped(Frame frame, int snapLength) {
        int length = Math.min(snapLength, frame.bytes().length());
        return new Frame(
                0,
                0,
                frame.linkType(),
                frame.bytes().slice(0, length),
                frame.bytes().length() - length);
    }

    public static Frame flipped(Frame frame, int at) {
        byte[] bytes = frame.bytes().toArray();
        bytes[at] ^= 0x10;
        return frame(frame.linkType(), Bytes.wrap(bytes));
    }
}
