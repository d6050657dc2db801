// One protein's partners, with the named properties of each and of the interaction.
MATCH (p:Protein {dataset: $dataset, id: $id})
USING INDEX SEEK p:Protein(dataset, id)
MATCH (p)-[r:INTERACTS_WITH {esscli: true}]-(q)
RETURN [q.id] + [name IN $protein_names | q[name]] + [name IN $interaction_names | r[name]] AS row
ORDER BY q.id
