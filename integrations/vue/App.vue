<script setup lang="ts">
import { ref } from 'vue';
import type { ToolCallEvent } from 'webmcp-elements/elements';
import 'webmcp-elements/vue';

const tea = ref('Assam');
const basket = ref<string[]>([]);
const count = (event: ToolCallEvent): void => event.respondWith({ count: basket.value.length });
</script>

<template>
  <main>
    <webmcp-form-tool name="add_tea" description="Put a tea in the basket" result="#basket" autosubmit>
      <form @submit.prevent="basket.push(tea)">
        <label>Tea <select v-model="tea" name="tea"><option>Assam</option><option>Oolong</option><option>Sencha</option></select></label> <button>Add</button>
      </form>
    </webmcp-form-tool>
    <webmcp-tool name="count_teas" description="Count the teas in the basket" read-only @webmcp-call="count" />
    <p id="basket">Basket: {{ basket.join(', ') || 'empty' }}</p>
  </main>
</template>
