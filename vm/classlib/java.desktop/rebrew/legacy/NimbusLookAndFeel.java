package rebrew.legacy;

/** Nimbus, which Java 6 had in another package. */
public class NimbusLookAndFeel extends javax.swing.plaf.nimbus.NimbusLookAndFeel {
    public NimbusLookAndFeel() {}
}
