package rebrew.legacy;

/** Whom Netscape's privileges were granted to. */
public final class Principal {
    Principal() {}
}
