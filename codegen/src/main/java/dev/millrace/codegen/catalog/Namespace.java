package dev.millrace.codegen.catalog;

/** A database of a catalog. */
public record Namespace(String catalog, String database) {
  public static final Namespace DEFAULT = new Namespace("default_catalog", "default_database");

  @Override
  public String toString() {
    return catalog + "." + database;
  }
}
