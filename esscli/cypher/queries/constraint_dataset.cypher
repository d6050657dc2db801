// A key of our own, since users may have Dataset nodes with any name.
CREATE CONSTRAINT esscli_dataset IF NOT EXISTS
FOR (d:Dataset) REQUIRE d.esscli_name IS UNIQUE
