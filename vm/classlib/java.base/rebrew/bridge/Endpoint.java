package rebrew.bridge;

import java.io.PrintWriter;
import java.io.StringWriter;
import java.lang.ref.Reference;
import java.lang.reflect.Array;
import java.lang.reflect.Field;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Modifier;

/**
 * One conversation with JavaScript, with its own objects. Calls arrive on the home line. A thread that asks something
 * of JavaScript opens a line for the answer, and meanwhile makes the calls that arrive there: they are nested in its
 * request, so they hold its locks.
 */
public class Endpoint {
    final int home = Mailbox.open();
    final ClassLoader loader;
    /** Whether values are converted as the plug-in did, and not as for a library. */
    final boolean isLiveConnect;
    final Handles handles = new Handles(this);
    final ScriptReferences references = new ScriptReferences(this);

    protected Endpoint(ClassLoader loader, boolean isLiveConnect) {
        this.loader = loader;
        this.isLiveConnect = isLiveConnect;
    }

    /** The object that stands for a value of JavaScript's in Java code. */
    protected Object present(ScriptReference reference) {
        return reference;
    }

    /** The exception for one of JavaScript's. `thrown` is null unless that was an object. */
    protected RuntimeException failure(String message, ScriptReference thrown) {
        return new ScriptException(message, thrown);
    }

    /** Makes JavaScript's calls on this thread, until `close`. */
    public final void serve() {
        converse(home);
    }

    /** Hands JavaScript an object to start from. */
    public final void offer(int key, Object object) {
        new Writer(this, Wire.OFFER, key).value(object).post();
    }

    public final void close() {
        Mailbox.close(home);
        new Writer(this, Wire.CLOSED, home).post();
    }

    /** A request that is about no particular object. */
    public final Object request(int request, Object... arguments) {
        return Target.OBJECT.convert(ask(null, request, arguments));
    }

    public static Object[] prepend(Object first, Object[] rest) {
        Object[] all = new Object[rest.length + 1];
        all[0] = first;
        System.arraycopy(rest, 0, all, 1, rest.length);
        return all;
    }

    final Object ask(ScriptReference subject, int request, Object[] arguments) {
        references.releaseUnused();
        int line = Mailbox.open();
        int[] answer = null;
        try {
            Writer message = new Writer(this, Wire.REQUEST, line).word(request);
            message.word(subject == null ? 0 : subject.id).word(arguments.length);
            for (Object argument : arguments) {
                message.value(argument);
            }
            message.post();
            answer = converse(line);
        } finally {
            Mailbox.close(line);
            if (answer == null) {
                new Writer(this, Wire.CLOSED, line).post();
            }
            Reference.reachabilityFence(subject);
            Reference.reachabilityFence(arguments);
        }
        Reader reader = new Reader(this, answer);
        Object value = reader.value();
        if (answer[1] == Wire.RETURN) {
            return value;
        }
        if (value instanceof Handle handle && handle.value instanceof Throwable thrown) {
            throw Endpoint.<RuntimeException>unchecked(thrown);
        }
        throw failure(reader.string(), value instanceof ScriptReference reference ? reference : null);
    }

    @SuppressWarnings("unchecked")
    private static <T extends Throwable> T unchecked(Throwable thrown) throws T {
        throw (T) thrown;
    }

    /** Makes calls until an answer arrives, which it gives, or the line is closed. */
    private int[] converse(int line) {
        while (true) {
            int[] words;
            try {
                words = Mailbox.take(line, Integer.MAX_VALUE);
            } catch (OutOfMemoryError tooLarge) {
                int[] header = Mailbox.take(line, Wire.HEADER_WORDS);
                if (header[1] <= Wire.THROW) {
                    throw tooLarge;
                }
                report(header[2], tooLarge);
                continue;
            }
            if (words == null || words[1] <= Wire.THROW) {
                return words;
            }
            perform(words);
        }
    }

    private void perform(int[] words) {
        if (words[1] == Wire.RELEASE) {
            Reader reader = new Reader(this, words);
            while (reader.hasNext()) {
                handles.release(reader.word(), reader.word());
            }
            return;
        }
        Writer answer = new Writer(this, Wire.RETURN, words[2]);
        try {
            perform(words[1], new Reader(this, words), answer);
            answer.post();
        } catch (Misuse misuse) {
            new Writer(this, Wire.THROW, words[2]).word(Wire.UNDEFINED).string(misuse.getMessage()).string("").post();
        } catch (InvocationTargetException wrapper) {
            report(words[2], wrapper.getCause());
        } catch (Throwable thrown) {
            report(words[2], thrown);
        }
        references.releaseUnused();
    }

    private void perform(int operation, Reader reader, Writer answer) throws ReflectiveOperationException {
        if (operation == Wire.IMPORT) {
            answer.handle(handles.export(findClass(reader.string()), true));
            return;
        }
        Handle subject = handles.get(reader.word());
        int index = reader.word();
        switch (operation) {
        case Wire.CALL -> call(subject.members.method(index), subject.value, reader, answer);
        case Wire.CONSTRUCT -> call(subject.members.constructors(), null, reader, answer);
        case Wire.GET -> answer.value(subject.members.field(index).get(subject.value));
        case Wire.GET_ELEMENT -> answer.value(Array.get(subject.value, index));
        case Wire.SET -> {
            Field field = subject.members.field(index);
            if (Modifier.isFinal(field.getModifiers())) {
                throw new Misuse("The field " + field.getName() + " is final");
            }
            field.set(subject.value, new Target(field.getType()).accept(reader.value(), isLiveConnect, field));
            answer.word(Wire.UNDEFINED);
        }
        default -> {
            Target element = new Target(subject.value.getClass().getComponentType());
            Array.set(subject.value, index, element.accept(reader.value(), isLiveConnect, "The array"));
            answer.word(Wire.UNDEFINED);
        }
        }
    }

    /** A nested class may be named with a dot, as in source code. */
    private Class<?> findClass(String name) throws ClassNotFoundException {
        try {
            return Class.forName(name, true, loader);
        } catch (ClassNotFoundException missing) {
            int dot = name.lastIndexOf('.');
            if (dot <= 0 || !Character.isUpperCase(name.charAt(name.lastIndexOf('.', dot - 1) + 1))) {
                throw missing;
            }
            return findClass(name.substring(0, dot) + '$' + name.substring(dot + 1));
        }
    }

    /** After the result come the typed arrays among the arguments that the call has changed. */
    private void call(Overloads all, Object receiver, Reader reader, Writer answer)
            throws ReflectiveOperationException {
        Object[] arguments = reader.list();
        Overloads overloads = reader.hasNext() ? all.withSignature(reader.string()) : all;
        Callee callee = overloads.choose(arguments, isLiveConnect);
        Object result = callee.call(receiver, arguments, isLiveConnect);
        if (callee.isVoid) {
            answer.word(Wire.UNDEFINED);
        } else if (receiver == null) {
            answer.object(result);
        } else {
            answer.value(result);
        }
        for (int index = 0; index < arguments.length; index++) {
            if (reader.hasChanged(arguments[index])) {
                answer.word(index).copy(arguments[index]);
            }
        }
    }

    private void report(int call, Throwable thrown) {
        String summary = thrown.getClass().getName();
        StringWriter trace = new StringWriter();
        try {
            summary = String.valueOf(thrown.toString());
            thrown.printStackTrace(new PrintWriter(trace));
        } catch (Throwable unprintable) {
            // The exception's own methods failed, or the heap is full. The call must be answered all the same.
        }
        new Writer(this, Wire.THROW, call).object(thrown).string(summary).string(trace.toString()).post();
    }
}
