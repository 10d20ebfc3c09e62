// Whoever has finished a lesson needs no primer at their first table.
preferences.set("welcomed", true);
