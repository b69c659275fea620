import { useState, type ReactNode } from 'react';
import 'webmcp-elements/jsx';

const TEAS = ['Assam', 'Oolong', 'Sencha'];

export function App(): ReactNode {
  const [basket, setBasket] = useState<string[]>([]);
  return (
    <main>
      <webmcp-form-tool name="add_tea" description="Put a tea in the basket" result="#basket" autosubmit>
        <form action={(data) => setBasket([...basket, String(data.get('tea'))])}>
          <label>
            Tea{' '}
            <select name="tea">
              {TEAS.map((tea) => (
                <option key={tea}>{tea}</option>
              ))}
            </select>
          </label>{' '}
          <button>Add</button>
        </form>
      </webmcp-form-tool>
      <webmcp-tool
        name="count_teas"
        description="Count the teas in the basket"
        read-only
        execute={() => ({ count: basket.length })}
      />
      <p id="basket">Basket: {basket.join(', ') || 'empty'}</p>
    </main>
  );
}
