package io.qpsim.scenarios.internal.cluster;

import com.fasterxml.jackson.core.JsonGenerator;
import com.fasterxml.jackson.core.JsonParser;
import com.fasterxml.jackson.databind.DeserializationContext;
import com.fasterxml.jackson.databind.DeserializationFeature;
import com.fasterxml.jackson.databind.JsonDeserializer;
import com.fasterxml.jackson.databind.ObjectMapper;
import com.fasterxml.jackson.databind.SerializerProvider;
import com.fasterxml.jackson.databind.module.SimpleModule;
import com.fasterxml.jackson.databind.ser.std.StdSerializer;
import java.io.IOException;
import java.io.NotSerializableException;
import java.io.UncheckedIOException;
import java.util.stream.Stream;
import org.apache.pekko.actor.ExtendedActorSystem;
import org.apache.pekko.actor.typed.ActorRef;
import org.apache.pekko.actor.typed.ActorRefResolver;
import org.apache.pekko.actor.typed.javadsl.Adapter;
import org.apache.pekko.serialization.SerializerWithStringManifest;

/** Messages as JSON. A peer can name no class but the records of {@link Message}. */
public final class JsonSerializer extends SerializerWithStringManifest {
    private static final int IDENTIFIER = 0x71707369;

    private final ObjectMapper json;

    public JsonSerializer(ExtendedActorSystem system) {
        ActorRefResolver refs = ActorRefResolver.get(Adapter.toTyped(system));
        SimpleModule actorRefs = new SimpleModule()
                .addSerializer(new StdSerializer<ActorRef<?>>(ActorRef.class, false) {
                    @Override
                    public void serialize(ActorRef<?> ref, JsonGenerator out, SerializerProvider unused)
                            throws IOException {
                        out.writeString(refs.toSerializationFormat(ref));
                    }
                })
                .addDeserializer(ActorRef.class, new JsonDeserializer<ActorRef<?>>() {
                    @Override
                    public ActorRef<?> deserialize(JsonParser in, DeserializationContext unused) throws IOException {
                        return refs.resolveActorRef(in.getText());
                    }
                });
        json = new ObjectMapper()
                .registerModule(actorRefs)
                .enable(DeserializationFeature.FAIL_ON_MISSING_CREATOR_PROPERTIES);
    }

    @Override
    public int identifier() {
        return IDENTIFIER;
    }

    @Override
    public String manifest(Object message) {
        return message.getClass().getSimpleName();
    }

    @Override
    public byte[] toBinary(Object message) {
        try {
            return json.writeValueAsBytes(message);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    @Override
    public Object fromBinary(byte[] bytes, String manifest) throws NotSerializableException {
        Class<?> type = Stream.of(Message.class.getPermittedSubclasses())
                .filter(known -> known.getSimpleName().equals(manifest))
                .findFirst()
                .orElseThrow(() -> new NotSerializableException(manifest));
        try {
            return json.readValue(bytes, type);
        } catch (IOException e) {
            throw new NotSerializableException(e.toString());
        }
    }
}
